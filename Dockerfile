FROM python:3.12-slim AS build

# For example --build-arg EXTRAS=pragmatics,large
ARG EXTRAS=""
ENV PATH=/opt/wsd/venv/bin:$PATH WSD_HOME=/opt/wsd/data

WORKDIR /src
COPY pyproject.toml README.md LICENSE LICENSE-APACHE ./
COPY wsd_service wsd_service
# This installs the folder above, whose pyproject.toml bounds the versions.
# hadolint ignore=DL3013
RUN python -m venv /opt/wsd/venv && pip install --no-cache-dir ".${EXTRAS:+[$EXTRAS]}"

# The data is fetched as its later owner, because NLTK reads only private copies.
RUN useradd --uid 10001 wsd && install -d -o wsd /opt/wsd/data
USER 10001
WORKDIR /opt/wsd
RUN wsd data fetch


FROM python:3.12-slim

RUN useradd --uid 10001 --create-home wsd
COPY --from=build /opt/wsd/venv /opt/wsd/venv
COPY --from=build --chown=10001:10001 /opt/wsd/data /opt/wsd/data
ENV PATH=/opt/wsd/venv/bin:$PATH WSD_HOME=/opt/wsd/data WSD_DATA_SOURCE=none WSD_HOST=0.0.0.0 WSD_PORT=8000
USER 10001
WORKDIR /home/wsd
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['WSD_PORT'])); c.request('GET', '/health'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["wsd"]
CMD ["serve"]
