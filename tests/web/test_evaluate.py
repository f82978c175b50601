import json

from playwright.sync_api import expect

XML = """<corpus lang="en"><text id="d0"><sentence id="d0.s0">
<wf lemma="the" pos="DET">The</wf><instance id="d0.s0.t0" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="approve" pos="VERB">approved</wf><wf lemma="loan" pos="NOUN">loans</wf>
</sentence></text></corpus>"""


def upload(page, visit, data, gold=()):
    visit("evaluate", methods="lesk")
    page.get_by_role("combobox").select_option(label="Upload your own…")
    page.locator("input[type=file]").first.set_input_files(data)
    page.locator("input[type=file]").last.set_input_files(gold)
    page.get_by_role("button", name="Evaluate").click()


def test_a_known_data_set_gives_the_table_and_the_curves(page, visit, client, run_snippets):
    visit("evaluate", methods="lesk")
    expect(page.get_by_text("No report yet")).to_be_visible()
    expect(page.locator("optgroup option")).to_have_count(len(client.datasets()))
    page.get_by_role("button", name="Evaluate").press("Enter")
    report = client.evaluate("sample", ["lesk"])
    mfs, lesk = report.systems["mfs"], report.systems["lesk"]
    figures = [f"{100 * mfs.f1:.1f}", f"{100 * lesk.f1:.1f}", f"+{100 * lesk.vs_mfs.delta:.1f}"]
    expect(page.locator(".scores b")).to_have_text(figures)
    expect(page.get_by_text(report.notes[0])).to_be_visible()
    for name in ("Precision against Recall", "Accuracy against Confidence"):
        expect(page.get_by_role("img", name=name).locator(".series title")).to_have_text(["mfs", "lesk"])
    dots = page.get_by_role("img", name="Accuracy against Confidence").locator(".series-1 circle")
    expect(dots).to_have_count(sum(each.count > 0 for each in lesk.confidence.calibration))
    expect(page.locator(".mistakes mark")).to_have_text(
        [e.sentence[e.start : e.end] for e in lesk.errors[:5]]
    )

    with page.expect_download() as download:
        page.get_by_role("button", name="Download JSON").click()
    assert run_snippets() == ([json.loads(download.value.path().read_text())], [repr(report)])
    page.reload()
    expect(page.locator(".scores b")).to_have_text(figures)


def test_an_uploaded_xml_and_key_pair(page, visit, tmp_path, run_snippets):
    data, gold = tmp_path / "it's, mine; 1.xml", tmp_path / "my keys.txt"
    data.write_text(XML)
    gold.write_text("d0.s0.t0 bank%1:14:00::\n")
    upload(page, visit, data, gold)
    expect(page.locator(".scores b")).to_have_text(["0.0", "100.0", "+100.0"])
    expect(page.get_by_text("It made no mistake")).to_be_visible()
    [answer], [printed] = run_snippets()
    signature = page.locator(".report .identifiers").text_content()
    assert answer["signature"] == signature
    assert signature in printed


def test_markup_and_emoji_in_an_upload_stay_text(page, visit, tmp_path, markup):
    text = f"😀😀 The dog barked {markup}"
    data = tmp_path / "<b id=made>mine.jsonl"
    data.write_text(json.dumps({"text": text, "word": "dog", "gold": "frank.n.02"}))
    upload(page, visit, data)
    expect(page.locator(".mistakes mark")).to_have_text("dog")
    expect(page.locator(".mistakes .sentence")).to_contain_text("😀😀 The dog barked <img src=x id=made>")
    expect(page.locator(".report h2").first).to_contain_text("<b id=made>mine")
    expect(page.locator("#made")).to_have_count(0)


def test_a_bad_upload_and_an_unknown_name_say_what_is_wrong(page, visit, tmp_path):
    (tmp_path / "lonely.xml").write_text(XML)
    upload(page, visit, tmp_path / "lonely.xml")
    expect(page.get_by_role("alert")).to_contain_text("lonely.xml: XML needs its key file")
    visit("evaluate", dataset="nonesuch")
    expect(page.get_by_role("alert")).to_contain_text("no data set is called 'nonesuch'")
