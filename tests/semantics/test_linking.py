"""Linking. The entries and the labels of the sentences here are model-labelled."""

import json
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from benchmarks.servers import wsd_server
from wsd_service import WSD, Settings
from wsd_service.client import Client
from wsd_service.errors import InvalidInputError, TooLargeError, UnavailableError
from wsd_service.files import TextFile
from wsd_service.semantics.evaluation import COARSEWSD_ENTRIES, score_linking
from wsd_service.semantics.linking.catalogue import Catalogue
from wsd_service.semantics.linking.entry_files import read_catalogue, read_entries
from wsd_service.semantics.linking.model import find_model, model
from wsd_service.types.semantics import Entry

JORDANS = [
    Entry("player", ["Michael Jordan", "Jordan"], "American basketball player who led the Chicago Bulls"),
    Entry("professor", ["Michael Jordan", "Jordan"], "Berkeley professor of machine learning and statistics"),
]
GLOSSARY = [
    Entry("sales", ["pipeline"], "The deals that our sales team is working to close"),
    Entry("build", ["pipeline"], "The automated jobs that build, test and deploy our code"),
    Entry("ebitda", ["EBITDA"], "Earnings before interest, taxes, depreciation and amortisation"),
    Entry("mercury", ["Mercury"], "Our internal system for billing customers and sending invoices"),
    Entry("sprint", ["sprint"], "A two-week period in which a team completes planned work"),
    Entry("ticket", ["ticket"], "A customer's request for support, tracked in the help desk"),
    Entry("churn", ["churn"], "The share of customers who cancel their subscription"),
]
LABELLED = {
    "Michael Jordan scored 45 points in the playoff game.": "player",
    "Michael Jordan won six NBA championships.": "player",
    "Jordan dunked over two defenders.": "player",
    "Michael Jordan retired from the team in 1993.": "player",
    "Fans still buy the sneakers that Michael Jordan wore on the court.": "player",
    "Michael Jordan published a paper on Bayesian inference.": "professor",
    "Michael Jordan gave a lecture on neural networks.": "professor",
    "She wrote her thesis under Michael Jordan.": "professor",
    "Jordan's students developed the algorithm.": "professor",
    "Michael Jordan teaches a graduate course at the university.": "professor",
    "My plumber, Michael Jordan, fixed the leaking sink.": None,
    "Michael Jordan baked bread and cakes for the wedding.": None,
    "Jordan borders Israel, Syria and Iraq.": None,
    "They crossed the Jordan by boat near the Dead Sea.": None,
    "We have three big prospects in the pipeline this quarter.": "sales",
    "The account manager added a new lead to the pipeline.": "sales",
    "The pipeline failed because a unit test timed out.": "build",
    "Every commit triggers the pipeline.": "build",
    "The pipeline carries crude oil across Alaska.": None,
    "We discussed EBITDA on Monday.": "ebitda",
    "EBITDA rose by a tenth.": "ebitda",
    "Mercury charged the client twice last month.": "mercury",
    "The refund is recorded in Mercury.": "mercury",
    "Mercury is the planet nearest to the sun.": None,
    "The old thermometer is filled with mercury.": None,
    "We moved that task to the next sprint.": "sprint",
    "The developers planned the sprint on Monday.": "sprint",
    "The cheetah caught the gazelle after a sprint across the grass.": None,
    "The user opened a ticket about the login problem.": "ticket",
    "Our agents closed forty support tickets today.": "ticket",
    "She bought a ticket for the opera.": None,
    "Churn fell after we cut the monthly price.": "churn",
    "Grandmother made butter in a wooden churn.": None,
}


def ids(mentions):
    return [mention.id for mention in mentions]


def found(lexicon, text, *forms):
    catalogue = Catalogue([(0, Entry(0, list(forms), "a thing"))], str)
    return [text[each.start : each.end] for each in catalogue.find(text, lexicon)]


@pytest.fixture(scope="module", autouse=True)
def encoder(facade):
    return model(facade.parts.settings)


@pytest.mark.parametrize(("method", "least"), [("neural", 0.85), ("lesk", 0.65)])
def test_names_and_a_glossary(facade, method, least):
    answers = {text: ids(facade.link(text, JORDANS + GLOSSARY, method=method)) for text in LABELLED}
    wrong = {text: answer for text, answer in answers.items() if answer != [LABELLED[text]]}
    assert 1 - len(wrong) / len(LABELLED) >= least, wrong


def test_coarsewsd(facade, shared_data):
    link = partial(facade.link, method="neural")
    average = score_linking(shared_data / "coarsewsd", COARSEWSD_ENTRIES, link, every=10)[-1]
    assert average.accuracy >= 0.88 > average.majority
    assert average.null_when_removed >= 0.5


@pytest.mark.parametrize("method", ["neural", "lesk"])
def test_each_mention_is_judged_in_its_own_sentence(wsd, method):
    text = "🏀 Michael Jordan won the basketball game. Michael Jordan wrote a textbook of statistics."
    mentions = wsd.link(text, JORDANS, method=method)
    assert ids(mentions) == ["player", "professor"]
    assert [text[each.start : each.end] for each in mentions] == ["Michael Jordan"] * 2
    assert mentions[0].confidence == mentions[0].candidates[0].confidence > 0.5


def test_the_rest_of_the_text_helps_a_bare_mention(facade):
    for opening, expected in (
        ("The basketball game began.", "player"),
        ("The statistics lecture began.", "professor"),
    ):
        assert ids(facade.link(f"{opening} Jordan arrived late.", JORDANS, method="neural")) == [expected]
    text = "Michael Jordan teaches statistics. It rained. Jordan arrived late."
    assert ids(facade.link(text, JORDANS, method="neural")) == ["professor"] * 2
    text = "Michael Jordan won the basketball game. Jordan borders Syria and Iraq."
    assert ids(facade.link(text, JORDANS, method="neural")) == ["player", None]


def test_priors_and_examples_count(facade):
    def twins(**second):
        return [
            Entry(1, ["Atlas"], "a software project"),
            Entry(2, ["Atlas"], "a software project", **second),
        ]

    text = "The Atlas software draws maps of rivers."
    assert ids(facade.link(text, twins())) == [1]
    assert ids(facade.link(text, twins(examples=["Atlas shows rivers and roads on a map."]))) == [2]
    assert ids(facade.link(text, [Entry(0, ["Atlas"], "a software project", prior=0), *twins(prior=9)])) == [
        2
    ]


def test_one_among_thousands_with_the_same_form(facade):
    entries = [Entry(number, ["Smith"], f"employee number {number}") for number in range(3_000)]
    entries.append(Entry("baker", ["Smith"], "a baker of bread and cakes"))
    assert ids(facade.link("Smith baked the bread.", entries, method="lesk")) == ["baker"]


@pytest.mark.parametrize(
    ("text", "forms", "expected"),
    [
        ("Two cranes, a CRANE and the crane’s nest; craned.", ["crane"], ["cranes", "CRANE", "crane"]),
        (
            "New York City and New\r\nYork",
            ["New York", "New York City", "York"],
            ["New York City", "New\r\nYork"],
        ),
        ("C++ or C#", ["C++", "C#"], ["C++", "C#"]),
        (
            "machine-learning at the cafe\u0301",
            ["machine learning", "Café"],
            ["machine-learning", "cafe\u0301"],
        ),
        ("IT fixed it", ["IT"], ["IT"]),
        ("I don't know Don", ["Don"], ["Don"]),
        ("McDonald's and field mice", ["McDonald’s", "field mouse"], ["McDonald's", "field mice"]),
        ("", ["crane"], []),
    ],
)
def test_finding_mentions(lexicon, text, forms, expected):
    assert found(lexicon, text, *forms) == expected


@given(st.text(max_size=30), st.text(max_size=30))
def test_mentions_keep_their_place_in_any_text(facade, before, after):
    mentions = facade.link(f"{before} sprint {after}", GLOSSARY, method="lesk")
    assert (len(before) + 1, "sprint") in [(each.start, each.text) for each in mentions]
    assert all(0 <= each.confidence <= 1 for each in mentions)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (
            {"id": "a", "forms": ["y"], "description": "y"},
            r"entries\[1\]: the id 'a' is already that of entries\[0\]",
        ),
        ({"id": "b", "forms": ["y"]}, r"description.*entries\[1\]"),
        ({"id": "b", "forms": ["y"], "description": " "}, r"description.*entries\[1\]"),
        ({"id": "b", "forms": [], "description": "y"}, r"forms.*entries\[1\]"),
        ({"id": "b", "forms": ["-"], "description": "y"}, r"entries\[1\]: the form '-'"),
        ({"id": "b", "forms": ["y"], "description": "y", "prior": -1}, r"entries\[1\].prior"),
    ],
)
def test_a_bad_entry_is_named(wsd, second, message):
    with pytest.raises(InvalidInputError, match=message):
        wsd.link("x", [{"id": "a", "forms": ["x"], "description": "x"}, second])


def test_other_bad_requests(wsd):
    with pytest.raises(InvalidInputError, match="--entries"):
        wsd.link("x")
    with pytest.raises(InvalidInputError, match="neural and lesk"):
        wsd.link("x", JORDANS, method="mfs")


@pytest.mark.parametrize(
    "file",
    [
        TextFile(
            "e.jsonl",
            '\ufeff{"id":"a","forms":["x","y z"],"description":"one, two","prior":0.5,"owner":"me"}\r\n\r\n',
        ),
        TextFile("e.csv", 'id,forms,description,prior\na,x|y z,"one, two",0.5\n'),
        TextFile(
            "e.CSV", 'Glossary\r\n\r\nID;Terms;Definition;Prior;Owner\r\na;"x; y z";one, two;0,5;me\r\n'
        ),
        TextFile("e.tsv", 'id\tforms\tdescription\tprior\na\t["x", "y z"]\tone, two\t50%\n'),
    ],
)
def test_files_as_people_save_them(file):
    assert [astuple(entry) for _, entry in read_entries(file)] == [("a", ["x", "y z"], "one, two", [], 0.5)]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("e.csv", "id,forms,description\na,x,one\na,y,two\n", "e.csv, line 3: the id 'a' .* line 2"),
        ("e.csv", "id,forms,description\na,x,\n", "e.csv, line 2: `description` is empty"),
        ("e.csv", "id,forms,description,prior\na,x,one,often\n", "line 2: `prior` 'often'"),
        ("e.csv", 'id,forms,description,prior\na,x,one,"1,200"\n', "line 2: `prior` '1,200'"),
        ("e.jsonl", '\n{"id": "a", "forms": ["x"]}\n', "e.jsonl, line 2: .*description"),
        ("e.jsonl", "\n", "e.jsonl: no entries"),
    ],
)
def test_a_bad_row_is_named(name, text, message):
    with pytest.raises(InvalidInputError, match=message):
        read_catalogue(TextFile(name, text))


def test_a_file_of_the_largest_size(tmp_path):
    path = tmp_path / "entries.csv"
    rows = "".join(f"{number},part {number},a spare part for pumps\n" for number in range(100_000))
    path.write_text(f"id,forms,description\n{rows}")
    mentions = WSD(Settings.load(entries=str(path))).link("The pump needs part 99999.", method="lesk")
    assert ids(mentions) == ["99999"]
    with pytest.raises(TooLargeError, match="line 100002: the limit is 100,000"):
        read_catalogue(TextFile("e.csv", f"id,forms,description\n{rows}more,x,y\n"))


def test_a_server_without_the_encoder_starts_with_its_entries(tmp_path, facade, encoder):
    class Refusing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

    for cached in facade.parts.settings.cache.iterdir():
        if cached != encoder and not cached.name.startswith("."):
            (tmp_path / cached.name).symlink_to(cached)
    entries = tmp_path / "entries.csv"
    entries.write_text("id,forms,description\nbird,crane,a tall bird with long legs\n")
    with HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {
            "WSD_HOME": str(tmp_path),
            "HF_HOME": str(tmp_path / "hub"),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        }
        with (
            wsd_server("--workers", "1", "--entries", str(entries), **environment) as server,
            Client(server.url) as client,
        ):
            assert ids(client.link("The crane is a bird.", method="lesk")) == ["bird"]
            with pytest.raises(UnavailableError, match=r"wsd data fetch encoder.*lesk"):
                client.link("The crane is a bird.", method="neural")
        hub.shutdown()
    assert find_model(Settings(home=str(tmp_path))) is None


def test_the_commands(cli, tmp_path):
    words = tmp_path / "crane"
    words.mkdir()
    (words / "classes_map.txt").write_text('{"0": "crane_crane_(machine)", "1": "crane_crane_(bird)"}')
    (words / "test.data.txt").write_text(
        "1\tthe crane lifts heavy loads .\n1\tthe crane is a wading bird .\n"
    )
    (words / "test.gold.txt").write_text("0\n1\n")
    average = json.loads(cli("evaluate-linking", tmp_path, "--json").stdout)[-1]
    assert (average["accuracy"], average["majority"]) == (1, 0.5)
    linked = cli("link", "-", "--entries", COARSEWSD_ENTRIES, "--json", input="The crane is a wading bird.")
    assert json.loads(linked.stdout)["mentions"][0]["id"] == "crane_crane_(bird)"
