import re

import msgspec
from playwright.sync_api import expect

TEXT = "The bank approved a loan for the house."


def word(page, text):
    return page.locator(".passage").get_by_role("button", name=text, exact=True)


def block(page, heading):
    return page.locator(".details section", has=page.get_by_role("heading", name=heading))


def test_a_first_visit_shows_an_example_tagged_by_the_default_method(page, server_url, client):
    page.goto(server_url)
    expect(page.locator(".details h2")).to_have_text("bank")
    document = client.disambiguate(page.get_by_label("Text", exact=True).input_value())
    expect(page.locator(".word[role=button]")).to_have_text([each.text for each in document.words])
    expect(page.get_by_role("combobox")).to_have_value(document.method)
    expect(page.get_by_role("option")).to_have_text(client.info().methods)


def test_a_word_shows_its_sense_rivals_baseline_evidence_and_synonyms(page, visit, client):
    text = f"It rained. {TEXT} We left."
    visit("read", text=text, method="lesk")
    word(page, "bank").click()
    [bank] = [w for w in client.disambiguate(text, method="lesk", top_k=4).words if w.text == "bank"]
    expect(page.locator(".details .definition")).to_have_text(client.synset("08420278-n").definition)
    expect(page.locator(".alternatives a")).to_have_text(
        [a.sense.synset.definition for a in bank.alternatives]
    )
    widths = page.locator(".alternatives .bar span").evaluate_all(
        "bars => bars.map(b => parseFloat(b.style.width))"
    )
    assert all(abs(w - 100 * a.confidence) < 0.01 for w, a in zip(widths, bank.alternatives, strict=True))
    expect(block(page, "Most frequent sense")).to_contain_text("would give sloping land")
    expect(block(page, "Overlapping words")).to_contain_text("loan")
    synonym = page.locator(".synonyms li", has_text="banking company")
    expect(synonym).to_have_text("The banking company approved a loan for …")
    expect(synonym.locator("b")).to_have_text("banking company")


def test_doubt_and_missing_senses_are_visible(page, visit, client):
    text = "Zorblat Quenneville made a light run down the river."
    visit("read", text=text, method="mfs")
    levels = [
        "none"
        if not w.sense
        else "sure"
        if w.confidence >= 0.8
        else "likely"
        if w.confidence >= 0.5
        else "doubtful"
        for w in client.disambiguate(text, method="mfs").words
    ]
    assert {"none", "sure", "doubtful"} <= set(levels)
    words = page.locator(".word[role=button]")
    expect(words).to_have_class([f"word underlined {level}" for level in levels])
    lines = words.evaluate_all("words => words.map(word => getComputedStyle(word).textDecorationStyle)")
    assert len(set(lines)) == len(set(levels))
    words.first.click()
    expect(page.locator(".details")).to_contain_text("A name that WordNet does not have")


def test_methods_side_by_side(page, visit, client):
    visit("read", text=TEXT, method="lesk")
    page.get_by_role("checkbox", name="mfs").check()
    expect(page.locator(".glossary thead th")).to_have_text(["Word", "lesk", "mfs"])
    lesk, mfs = (client.disambiguate(TEXT, method=name).words for name in ("lesk", "mfs"))
    disputed = [b for a, b in zip(lesk, mfs, strict=True) if a.sense != b.sense]
    assert 0 < len(disputed) < len(lesk)
    page.get_by_label("Only differences").check()
    expect(page.locator(".glossary tbody button")).to_have_text([each.text for each in disputed])
    expect(page.locator(".differs")).to_contain_text([each.sense.synset.definition for each in disputed])


def test_by_keyboard_alone_and_the_address_restores_it(page, visit):
    visit("read", method="lesk")
    expect(page.get_by_text("Nothing to read yet")).to_be_visible()
    page.get_by_label("Text", exact=True).focus()
    page.keyboard.insert_text(TEXT)
    page.keyboard.press("Control+Enter")
    expect(word(page, "bank")).to_be_visible()
    page.locator(".examples a").last.focus()
    page.keyboard.press("Tab")
    for key, lemma in [("Enter", "bank"), ("ArrowRight", "approve"), ("End", "house"), ("ArrowLeft", "loan")]:
        page.keyboard.press(key)
        expect(page.locator(".details h2")).to_have_text(lemma)
    page.reload()
    expect(word(page, "loan")).to_have_attribute("aria-pressed", "true")
    word(page, "loan").press("Tab")
    expect(page.get_by_role("button", name="Close")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Choose a word")).to_be_visible()
    expect(word(page, "loan")).to_be_focused()


def test_highlights_stay_in_place_after_emoji(page, visit):
    text = "👩‍👩‍👧 🇫🇷 𝒳 The café 😀😀 dog\nlooked it up 🎉 river"
    visit("read", text=text, method="lesk")
    expect(page.locator(".word")).to_contain_text(["dog", "looked", "up", "river"])
    assert {"café", "dog", "looked", "up", "river"} <= set(page.locator(".word").all_text_contents())
    assert page.locator(".passage").text_content() == text
    word(page, "looked").click()
    expect(page.locator(".chosen")).to_have_text(["looked", "up"])


def test_markup_stays_text_on_the_page_and_in_its_code(page, visit, client, markup, run_snippets):
    text = f"The car stopped {markup}"
    visit("read", method="lesk")
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_role("button", name="Read", exact=True).click()
    word(page, "car").click()
    expect(page.locator(".synonyms li").first).to_contain_text("stopped <img src=x")
    assert page.locator(".passage").text_content() == text
    expected = client.disambiguate(text, method="lesk", top_k=4, explain=True)
    assert run_snippets() == ([msgspec.json.decode(msgspec.json.encode(expected))], [repr(expected)])
    expect(page.locator("#made")).to_have_count(0)


def test_a_long_text_lists_its_words_a_page_at_a_time(page, visit):
    visit("read", text="The dog barked. " * 60, method="mfs")
    expect(page.locator(".glossary tbody tr")).to_have_count(100)
    page.get_by_role("button", name="Show more (20 left)").click()
    expect(page.locator(".glossary tbody tr")).to_have_count(120)
    expect(page.locator(".more")).to_be_hidden()


def test_no_words_and_an_unknown_method_in_plain_words(page, visit, markup):
    visit("read", text="… 🎉 !", method="mfs")
    expect(page.get_by_text("No word to tag")).to_be_visible()
    visit("read", text=TEXT, method=markup)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("unknown method .<img src=x"))
    expect(page.locator("#made")).to_have_count(0)
