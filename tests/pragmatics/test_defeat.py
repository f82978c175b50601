import pytest

PHD = "John won't have to regret that he did a PhD."
PAYROLL = "Alexis isn't aware that Serge is on the payroll."


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Sue cried before she finished her thesis.", "holds"),
        ("Sue died before she finished her thesis.", "cancelled"),
        ("Sue passed away before finishing her thesis.", "cancelled"),
        ("Sue kicked the bucket before she finished her thesis.", "cancelled"),
        ("Sue was assassinated before she finished her thesis.", "cancelled"),
        ("Sue didn't die before she finished her thesis.", "holds"),
        ("Sue died before Bill finished his thesis.", "holds"),
        ("Bill died before she finished her thesis.", "holds"),
        ("Her phone died before she finished her thesis.", "holds"),
        ("Sue died before she was buried.", "holds"),
        ("The bomb was defused before it exploded.", "cancelled"),
        ("He left before I could ask him.", "cancelled"),
    ],
)
def test_by_the_sentence(only, text, status):
    assert only(text, "temporal").status == status


@pytest.mark.parametrize(
    "text", ["I don't know that Sue lied.", "John doesn't regret that he failed, because he didn't fail."]
)
def test_by_the_speakers_own_words(only, text):
    assert only(text, "factive").status == "cancelled"


@pytest.mark.parametrize(
    ("text", "kind", "fact", "status"),
    [
        (PHD, "factive", "John did not do a PhD.", "cancelled"),
        (PHD, "factive", "John has no PhD.", "cancelled"),
        (PHD, "factive", "John did none.", "cancelled"),
        (PHD, "factive", "Mary did not do a PhD.", "holds"),
        (PHD, "factive", "John did not do a PhD in physics.", "holds"),
        (PHD, "factive", "John did a PhD.", "holds"),
        ("The king of France is bald.", "definite", "France has no king.", "cancelled"),
        ("The king of France is bald.", "definite", "Spain has no king.", "holds"),
        ("John's son is tall.", "definite", "John has no children.", "cancelled"),
        ("John's son is tall.", "definite", "John is childless.", "cancelled"),
        ("John stopped smoking.", "change_of_state", "John has never smoked.", "cancelled"),
        ("John stopped smoking.", "change_of_state", "John doesn't smoke.", "holds"),
        ("John managed to stop.", "implicative", "John didn't try to stop.", "cancelled"),
        ("Who ate it?", "question", "Nobody ate it.", "cancelled"),
        ("Both brothers came.", "numeric", "There are three brothers.", "cancelled"),
        ("Ann knows that Bill is alive.", "factive", "Bill is dead.", "cancelled"),
    ],
)
def test_by_the_context(only, text, kind, fact, status):
    found = only(text, kind, [fact])
    assert found.status == status
    assert status == "holds" or fact in found.reason


@pytest.mark.parametrize(
    ("earlier", "status", "reason"),
    [
        ("We have to find out if Serge is on the payroll.", "cancelled", "leaves this open"),
        ("Is Serge on the payroll?", "cancelled", "leaves this open"),
        ("Maybe Serge is on the payroll.", "cancelled", "leaves this open"),
        ("Serge is not on the payroll.", "cancelled", "denies this"),
        ("We have to find out if Tom is on the payroll.", "holds", "Nothing"),
        ("Is Serge on the payroll? Serge is on the payroll.", "holds", "says so"),
    ],
)
def test_by_the_discourse(only, earlier, status, reason):
    found = only(f"{earlier} {PAYROLL}", "factive")
    assert found.status == status
    assert reason in found.reason


def test_a_later_doubt_cancels_nothing(only):
    assert only(f"{PAYROLL} Is Serge on the payroll?", "factive").status == "holds"


def test_what_is_acquired_is_no_longer_denied(only):
    assert only("Bill had no car. Bill bought a car. Bill's car is red.", "definite").status == "holds"


def test_a_fact_is_not_crowded_out_by_facts_about_others(only):
    facts = ["John has no dog.", *["Mary has no dog."] * 100]
    assert only("John's dog barks.", "definite", facts).status == "cancelled"
