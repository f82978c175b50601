"""The machine's own Chromium, so that Playwright has no browser to download."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

EXECUTABLE = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


@contextmanager
def chromium(**options):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=EXECUTABLE, args=["--disable-gpu", "--disable-quic"]
        )
        yield browser.new_context(reduced_motion="reduce", **options)
        browser.close()
