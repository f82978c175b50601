import sys

import pytest
from playwright.sync_api import expect

from benchmarks.servers import run_server
from wsd_service.errors import UnavailableError


@pytest.fixture
def pragmatics(client):
    try:
        client.presuppositions("It rained.")
    except UnavailableError as error:
        pytest.skip(str(error))


@pytest.mark.usefixtures("pragmatics")
def test_triggers_statements_and_what_cancels_them(page, visit, client, markup, run_snippets):
    text, fact = f"🎉🎉 Tom won't regret that he bought a boat.\n\n{markup}", "Tom did not buy a boat."
    visit("presuppositions")
    expect(page.get_by_text("Nothing to read yet")).to_be_visible()
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_label("Background facts").fill(fact)
    page.keyboard.press("Control+Enter")
    found = client.presuppositions(text, [fact])
    [factive] = [each for each in found if each.type == "factive"]
    expect(page.locator(".statement")).to_have_text([each.statement for each in found])
    expect(page.locator(".passage .cancelled").first).to_have_text("regret")
    expect(page.locator("li.cancelled").first).to_contain_text(factive.reason)
    assert page.locator(".passage").text_content() == text
    expect(page.locator("#made")).to_have_count(0)
    [answer], printed = run_snippets()
    assert (len(answer["presuppositions"]), printed) == (len(found), [repr(found)])

    visit("presuppositions", text="Sue didn't manage to stop.")
    expect(page.locator(".entails").first).to_have_text("Sue did not stop.")
    visit("presuppositions", text="Dogs bark.")
    expect(page.get_by_text("No presupposition found")).to_be_visible()


def test_without_the_extra_the_page_shows_the_install_command(page):
    without_spacy = "import sys; sys.modules['spacy'] = None; from wsd_service.cli import main; main()"
    command = [sys.executable, "-c", without_spacy, "serve", "--port={port}", "--workers=1"]
    with run_server(command, {"WSD_METHOD": "mfs"}) as server:
        page.goto(f"{server.url}/#/presuppositions")
        page.get_by_role("link", name="Under negation").click()
        expect(page.get_by_role("alert")).to_contain_text("not installed")
        expect(page.get_by_role("alert").locator("code").first).to_have_text(
            "WSD_EXTRAS=pragmatics scripts/run"
        )
