from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect


def search(page, text):
    page.get_by_role("combobox").fill(text)
    page.keyboard.press("Enter")


def test_completion_by_keyboard_and_by_mouse(page, visit, client):
    visit("explore")
    expect(page.get_by_text("Nothing looked up yet")).to_be_visible()
    words = client.search("ice c", 8)
    page.get_by_role("combobox").fill("ice c")
    expect(page.get_by_role("option")).to_have_text(words)
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".senses h2").first).to_have_text(words[1])
    expect(page.get_by_role("listbox")).to_be_hidden()
    page.get_by_role("combobox").fill("poodl")
    page.get_by_role("option", name="poodle", exact=True).click()
    expect(page.locator(".synset h2")).to_have_text("poodle, poodle dog")


def test_senses_by_part_of_speech_with_counts_and_their_addresses(page, visit, client):
    visit("explore", word="Banks")
    senses = client.senses("Banks")
    expect(page.locator(".senses .count")).to_have_text([str(sense.count) for sense in senses])
    assert {"noun", "verb"} == set(page.locator(".senses .pos").all_text_contents())
    page.locator('[data-synset="08420278-n"]').press("Enter")
    expect(page.locator(".synset .identifiers")).to_contain_text("08420278-n")
    page.reload()
    expect(page.locator(".senses [aria-current]")).to_contain_text("a financial institution")
    page.go_back()
    expect(page.locator(".synset .identifiers")).to_contain_text(senses[0].synset.id)


@pytest.mark.parametrize("name", ["dog.n.01", "scott.n.01", "ambulance.n.01"])
def test_the_picture_has_each_hypernym_once_and_above_its_hyponyms(page, visit, client, name):
    visit("explore", synset=name)
    paths = client.paths(name)
    assert len(paths) > 1
    expect(page.locator(".graph a")).to_have_count(len({synset.id for path in paths for synset in path}))
    boxes = dict(
        page.locator(".graph a").evaluate_all(
            "nodes => nodes.map(node => [node.href.baseVal.split('=')[1], node.getBoundingClientRect()])"
        )
    )
    assert all(boxes[a.id]["bottom"] < boxes[b.id]["top"] for path in paths for a, b in pairwise(path))
    for a, b in combinations(boxes.values(), 2):
        assert a["top"] != b["top"] or abs(a["left"] - b["left"]) > a["width"]


def test_walking_up_down_and_sideways_by_keyboard(page, visit):
    visit("explore", word="dog")
    page.locator(".graph a", has_text="canine, canid").press("Enter")
    expect(page.locator(".synset h2")).to_have_text("canine, canid")
    expect(page.locator(".synset h2")).to_be_focused()
    for label in ("member holonym", "dog, domestic dog", "poodle, poodle dog"):
        page.locator("summary", has_text=label).press("Enter")
    expect(page.get_by_role("link", name="Canidae, family Canidae")).to_be_visible()
    expect(page.locator("summary", has_text="toy poodle")).to_be_visible()
    page.get_by_role("link", name="poodle.n.01").press("Enter")
    expect(page.locator(".synset h2")).to_have_text("poodle, poodle dog")


def test_many_hyponyms_come_a_page_at_a_time(page, visit, client):
    visit("explore", synset="physicist.n.01")
    page.locator(".taxonomy .more").click()
    expect(page.locator(".synsets summary")).to_have_count(40)
    first = client.hyponyms("physicist.n.01", limit=40)
    labels = [", ".join(synset.lemmas) + "instance" * synset.instance for synset in first]
    expect(page.locator(".synsets summary")).to_have_text(labels)


def test_the_word_list_its_switches_its_download_and_its_code(page, visit, client, run_snippets):
    visit("explore", synset="person.n.01")
    expect(page.get_by_role("button", name="Download 17,674 words")).to_be_visible()
    page.get_by_role("switch", name="Include instances").uncheck()
    expect(page.get_by_role("button", name="Download 10,055 words")).to_be_visible()
    page.get_by_role("switch", name="Most frequent sense only").check()
    expected = client.words("person.n.01", mfs_only=True, instances=False)
    answers, printed = run_snippets()
    assert (answers[-1]["words"], printed[-1]) == (expected.words, repr(expected))
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download 9,455 words").click()
    assert download.value.suggested_filename == "person.n.01.txt"
    assert download.value.path().read_text().splitlines() == expected.words


def test_ids_odd_words_misspellings_and_markup(page, visit, markup):
    visit("explore")
    for typed, shown in [
        ("n02084071", "dog.n.01"),
        ("km/h%1:28:00::", "kilometers_per_hour.n.01"),
        ("24/7", "24/7.n.01"),
        ("entity", "entity.n.01"),
    ]:
        search(page, typed)
        expect(page.locator(".synset .identifiers")).to_contain_text(shown)
    expect(page.get_by_text("Nothing is more general")).to_be_visible()
    search(page, "junk.n.99")
    expect(page.get_by_role("alert")).to_contain_text("WordNet 3.0")
    search(page, "recieve")
    expect(page.locator(".empty").get_by_role("link", name="receive", exact=True)).to_be_visible()
    search(page, markup)
    expect(page.locator(".empty h2")).to_have_text(f"WordNet does not have “{markup}”")
    expect(page.locator("#made")).to_have_count(0)
