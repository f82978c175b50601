"""`python -m wsd_service` is `wsd`."""

from wsd_service.cli import main

if __name__ == "__main__":
    main()
