import pytest


@pytest.mark.parametrize(
    ("text", "entails"),
    [
        ("John managed to stop.", "John stopped."),
        ("John didn't manage to stop.", "John did not stop."),
        ("Did John manage to stop?", None),
        ("John might have managed to stop.", None),
        ("If John managed to stop, we are safe.", None),
        ("Bill thinks that John managed to stop.", None),
        ("Bill regrets that John managed to stop.", "John stopped."),
        ("It is not true that John managed to stop.", "John did not stop."),
    ],
)
def test_the_presupposition_projects_and_the_entailment_does_not(only, text, entails):
    found = only(text, "implicative")
    assert (found.statement, found.status, found.entails) == ("John tried to stop.", "holds", entails)


@pytest.mark.parametrize(
    ("text", "entails"),
    [
        ("John forgot to call.", ["John did not call."]),
        ("John didn't forget to call.", ["John called."]),
        ("John didn't refuse to call.", [None]),
        ("Nobody managed to call.", ["Nobody called."]),
        ("John didn't manage to forget to call.", ["John did not forget to call.", "John called."]),
    ],
)
def test_entailments_flip(facade, text, entails):
    assert [item.entails for item in facade.presuppositions(text)] == entails


@pytest.mark.parametrize(
    ("text", "kind", "status"),
    [
        ("If he has a son, his son is tall.", "definite", "cancelled"),
        ("If John has children, his son is tall.", "definite", "cancelled"),
        ("If he has a daughter, his son is tall.", "definite", "holds"),
        ("If his son is tall, he has a ball.", "definite", "holds"),
        ("Either he has no son or his son is tall.", "definite", "cancelled"),
        ("If John smoked, he has stopped smoking.", "change_of_state", "cancelled"),
        ("If Mary lied, John regrets that she lied.", "factive", "cancelled"),
        ("If Mary discovers that he lied, we are lost.", "factive", "holds"),
    ],
)
def test_a_condition_filters_what_it_supposes(only, text, kind, status):
    assert only(text, kind).status == status
