import base64
import json
from html.parser import HTMLParser
from xml.etree import ElementTree

from wsd_service.evaluation import summary
from wsd_service.evaluation.report import render

MARKUP = "<script>alert(1)</script>"


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data

    def pictures(self):
        """The text of each. Anything but an embedded SVG image fails here."""
        images = (address.removeprefix("data:image/svg+xml;base64,") for address in self.addresses)
        return [
            "".join(ElementTree.fromstring(base64.b64decode(image, validate=True)).itertext())
            for image in images
        ]


def test_a_report_stands_alone_and_keeps_text_as_text(cli, facade, tmp_path):
    data, report = tmp_path / "mine.csv", tmp_path / "out" / "report.html"
    data.write_text(f"text,word,gold\n{MARKUP} 🙂 the bank lends,bank,08420278-n\n", encoding="utf-8")
    cli("evaluate", data, "--method", "random", "--report", report)
    source = report.read_text(encoding="utf-8")
    page = Page(source)
    assert "script" not in page.tags and "🙂 the <mark>bank</mark> lends" in source
    for expected in (
        MARKUP,
        "a financial institution",
        "sloping land",
        facade.evaluate(data, ["random"]).signature,
    ):
        assert expected in page.text
    *_, trade_off, calibration = page.pictures()
    assert "Recall" in trade_off and "Confidence" in calibration


def test_every_kind_of_score_has_a_report(facade, samples):
    label = "$\\frac{<b>\x07 日本$"
    labels = Page(render(summary.of_labels(facade.score_labels([label, label, "x"], [label, "x", "x"]))))
    assert "b" not in labels.tags and "$\\frac{<b> 日本$" in labels.pictures()[0]
    coref = Page(render(summary.of_coref(facade.score_coref([["a", "b"]], [["a", "b"]]))))
    assert "CoNLL average" in coref.pictures()[0]
    senses = facade.score_senses({"a": "x"}, {"a": "y"}, {})
    assert "ours minus theirs" in Page(render(summary.of_senses(senses, "ours", "theirs"))).text


def test_a_report_shows_more_errors_than_json_alone(cli, tmp_path):
    def errors(*arguments):
        report = json.loads(cli("evaluate", "--method", "mfs", "--json", *arguments).stdout)
        return len(report["systems"]["mfs"]["errors"])

    assert errors() == 20 < errors("--report", tmp_path / "report.html")


def test_a_report_never_overwrites_a_data_file(cli, samples, tmp_path):
    precious = tmp_path / "labels.csv"
    precious.write_text("kept")
    assert cli("score", "labels", samples / "labels.csv", "--report", precious, check=False).returncode
    assert precious.read_text() == "kept"
