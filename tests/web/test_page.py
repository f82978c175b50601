"""What every view shares: the policy, addresses, failures, the API key, phones, colours and /docs."""

import re

import pytest
import requests
from playwright.sync_api import expect

from benchmarks.servers import wsd_server

FILLED = [
    (
        "read",
        {
            "text": f"The bank approved a loan. {'x' * 120}",
            "method": "lesk",
            "compare": "mfs,random",
            "at": 4,
        },
        ".synonyms",
    ),
    ("explore", {"word": "ambulance"}, ".graph"),
    ("evaluate", {"dataset": "sample", "methods": "lesk,random"}, ".mistakes"),
    ("presuppositions", {"text": "She stopped smoking."}, ".assumed, .failure"),
]

# The lowest WCAG contrast of any text with the background behind it.
LOWEST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const luminance = (colour) => [0.2126, 0.7152, 0.0722].reduce(
    (sum, weight, i) => sum + weight * ((channels(colour)[i] / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  const holdsText = (node) => [...node.childNodes].some((child) => child.data?.trim());
  return Math.min(...[...document.querySelectorAll("body :not(svg *)")].filter(holdsText).map((node) => {
    const ratio = luminance(getComputedStyle(node).color) / luminance(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def test_the_policy_allows_nothing_inline_or_from_outside(server_url):
    policy = requests.get(server_url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert sources <= {"'none'", "'self'", "data:", "blob:"}


@pytest.mark.parametrize(("view", "fields", "ready"), FILLED, ids=[row[0] for row in FILLED])
def test_each_view_fits_a_phone_and_is_legible_in_light_and_dark(page, visit, view, fields, ready):
    page.set_viewport_size({"width": 340, "height": 700})
    visit(view, **fields)
    expect(page.locator(ready)).to_be_visible()
    page.locator("details.snippets").evaluate_all("all => all.forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    papers = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        papers.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    assert len(papers) == 2


def test_on_a_phone_the_details_leave_the_word_in_sight(page, visit):
    page.set_viewport_size({"width": 375, "height": 700})
    visit("read", text="The dog barked. " * 10 + "The bank approved a loan.", method="lesk")
    page.locator(".word", has_text="bank").click()
    expect(page.locator(".synonyms")).to_be_attached()
    word, sheet = page.locator(".chosen").bounding_box(), page.locator(".details").bounding_box()
    assert 0 <= word["y"] < sheet["y"] - word["height"]


def test_a_view_keeps_its_place_while_another_is_open(page, visit):
    visit("read", text="The bank approved a loan.", method="mfs")
    page.locator(".word", has_text="loan").click()
    address = page.url
    page.get_by_label("Text", exact=True).fill("A draft")
    page.locator(".details .identifiers a").click()
    expect(page.locator(".synset h2")).to_have_text("loan")
    expect(page).to_have_title("Explore · wsd-service")
    page.get_by_role("link", name="Read", exact=True).click()
    expect(page).to_have_url(address)
    expect(page.locator(".chosen")).to_have_text("loan")
    expect(page.get_by_label("Text", exact=True)).to_have_value("A draft")


def test_waiting_then_a_lost_connection_then_another_try(page, visit):
    held = []
    page.route("**/v1/disambiguate", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/disambiguate"):
        visit("read", text="A river.", method="mfs")
    expect(page.get_by_role("status")).to_have_text("Reading…")
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".word")).to_have_text("river")


def test_a_newer_request_drops_a_slower_one(page, visit):
    page.route("**/v1/disambiguate", lambda route: None, times=1)
    with page.expect_request("**/v1/disambiguate"):
        visit("read", text="A river.", method="mfs")
    with page.expect_event("requestfailed"):
        visit("read", text="A dog.", method="mfs")
    expect(page.locator(".word")).to_have_text("dog")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_server_with_a_key_and_low_limits(page, monkeypatch, run_snippets):
    key = "open-sesame"
    with wsd_server("--workers=1", WSD_API_KEY=key, WSD_MAX_CHARACTERS="20", WSD_METHOD="mfs") as server:
        page.goto(f"{server.url}/#/read?text=A+river.")
        page.get_by_label("API key").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_have_text("The server refused that key.")
        page.get_by_label("API key").fill(key)
        page.keyboard.press("Enter")
        expect(page.locator(".word")).to_have_text("river")
        monkeypatch.setenv("WSD_API_KEY", key)
        [answer], [printed] = run_snippets()
        assert answer["words"][0]["sense"]["key"] in printed
        assert key not in page.content() + page.url

        page.get_by_label("Text", exact=True).fill("😀" * 21)
        page.keyboard.press("Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("21 characters, and this server takes 20")
        expect(page.get_by_label("Text", exact=True)).to_have_value("😀" * 21)


def test_the_api_reference_works_offline(page, visit):
    visit("explore")
    page.get_by_role("link", name="API reference").click()
    route = page.locator(".opblock", has=page.locator('[data-path="/v1/info"]'))
    route.locator(".opblock-summary-control").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(re.compile(r'"wordnet": "3\.0"'))
