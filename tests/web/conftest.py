"""One real Chromium for all these tests. Each also checks the policy, the console and the network."""

import json
import subprocess
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.web.chromium import EXECUTABLE, chromium

expect.set_options(timeout=60_000)


# Playwright runs an event loop in this thread, so it must be gone before other folders' tests start theirs.
@pytest.fixture(scope="package")
def browser():
    if EXECUTABLE is None:
        pytest.skip("Chromium is not on PATH")
    with chromium(viewport={"width": 1280, "height": 900}) as context:
        yield context


@pytest.fixture
def page(browser):
    """A tab that may talk only to the server it was opened on, and whose scripts must not fail."""
    tab = browser.new_page()
    tab.set_default_timeout(60_000)
    faults, origins = [], set()

    def logged(message):
        # Some tests cause HTTP errors on purpose. A policy violation reads otherwise.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def requested(request):
        if not request.url.startswith(("data:", "blob:")):
            origins.add(request.url.split("/")[2])

    tab.on("console", logged)
    tab.on("pageerror", lambda error: faults.append(error.message))
    tab.on("request", requested)
    yield tab
    tab.close()
    assert faults == []
    assert len(origins) == 1


@pytest.fixture
def visit(page, server_url):
    def visit(view, **fields):
        page.goto(f"{server_url}/#/{view}?{urlencode(fields)}")
        expect(page.locator(f"nav [data-view={view}]")).to_have_attribute("aria-current", "page")

    return visit


@pytest.fixture
def markup():
    """Text that would show if it were ever read as HTML, shell or Python."""
    return """<img src=x id=made> <b id=made>bank</b> &amp; it's "$(echo made)" `echo made` \\n </script>"""


@pytest.fixture
def run_snippets(page, tmp_path, capsys, monkeypatch):
    """Run the code that the page offers. Returns curl's JSON answers, and what Python prints."""

    def run():
        page.get_by_text("Get this with curl or Python").click()
        curl, python = (
            page.locator(f"pre[data-language={name}]").text_content() for name in ("curl", "Python")
        )
        monkeypatch.chdir(tmp_path)
        exec(python, {})
        shell = subprocess.run(["bash", "-ec", curl], capture_output=True, encoding="utf-8", check=True)
        answers, rest = [], shell.stdout
        while rest:
            answer, end = json.JSONDecoder().raw_decode(rest)
            answers.append(answer)
            rest = rest[end:]
        return answers, capsys.readouterr().out.splitlines()

    return run
