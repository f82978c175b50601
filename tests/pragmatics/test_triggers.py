import pytest

from wsd_service.pragmatics.triggers import SENSES

STATEMENTS = {
    "definite": [
        ("John saw the man with two heads.", "the man with two heads", "There is a man with two heads."),
        ("Rose's ice didn't stun anyone.", "Rose's ice", "Rose has ice."),
        ("My sisters are tall.", "My sisters", "I have sisters."),
        ("The King of France is bald.", "The King of France", "There is a King of France."),
        ("She ate the apple.", "the apple", "There is an apple."),
    ],
    "implicative": [
        ("John forgot to lock a door.", "forgot", "John was supposed to lock a door."),
        ("They declined to comment.", "declined", "They were asked to comment."),
        ("She succeeded in opening it.", "succeeded", "She tried to open it."),
        ("Nobody managed to escape.", "managed", "Somebody tried to escape."),
    ],
    "iterative": [
        ("The saucer came again.", "again", "The saucer came before."),
        ("John is late again.", "again", "John has been late before."),
        ("Mary came too.", "too", "Someone other than Mary came."),
        ("They rebuilt the bridge.", "rebuilt", "The bridge had been built before."),
        ("He rejoined the guests.", "rejoined", "He had joined the guests before."),
        ("Carter returned to power.", "returned", "Carter had been in power before."),
    ],
    "temporal": [
        ("Before Strawson was born, Frege noticed it.", "Before", "Strawson was born."),
        ("Ann slept after leaving her job.", "after", "Ann left her job."),
        ("Since Churchill died, we've lacked a leader.", "Since", "Churchill died."),
    ],
    "comparison": [
        ("Carol is a better linguist than Barbara.", "better linguist than", "Barbara is a linguist."),
        ("Mary is not as tall as Bill.", "as tall as", "Bill is tall."),
        ("John is taller than Bill.", "taller than", "There is a degree to which Bill is tall."),
        ("Sue has a bigger house than Tom.", "bigger house than", "Tom has a house."),
        ("Unlike Bill, Sue smokes.", "Unlike", "Bill does not smoke."),
        ("She complimented him back.", "back", "He complimented her."),
    ],
    "factive": [
        ("Martha regrets drinking John's brew.", "regrets", "Martha drank John's brew."),
        ("He wasn't aware that Dracula was there.", "aware", "Dracula was there."),
        ("It is odd that she didn't call.", "odd", "She did not call."),
        ("Ann found out that we can't come.", "found out", "We cannot come."),
        ("I know that he said they don't take cash.", "know", "He said they do not take cash."),
    ],
    "change_of_state": [
        ("He stopped smoking.", "stopped", "He was smoking before."),
        ("She quit drinking.", "quit", "She was drinking before."),
        ("NASA began using it in 1995.", "began", "NASA was not using it before."),
        ("The ice melted.", "melted", "The ice was solid before."),
        ("Did the ice melt?", "melt", "The ice was solid before."),
        ("Sue arrived in Paris.", "arrived", "Sue was not in Paris before."),
        ("The door might open.", "open", "To begin with, the door is closed."),
        ("They murdered a king.", "murdered", "A king was alive before."),
    ],
    "cleft": [
        ("It wasn't Henry who kissed Rosie.", "It wasn't Henry who", "Someone kissed Rosie."),
        ("It is cars that pollute.", "It is cars that", "Something pollutes."),
        ("What John lost was a wallet.", "What John lost was", "John lost something."),
    ],
    "question": [
        ("What did John buy?", "What", "John bought something."),
        ("Who did you talk to?", "Who", "You talked to someone."),
        ("Who is the professor?", "Who", "Someone is the professor."),
        ("I don't know why she cried.", "why", "She cried for some reason."),
    ],
    "numeric": [
        ("Both candidates lied.", "Both", "There are exactly two candidates."),
        ("All three children slept.", "All three", "There are exactly three children."),
        ("Neither of us slept.", "Neither", "There are exactly two of us."),
    ],
}


@pytest.mark.parametrize(
    ("kind", "text", "trigger", "statement"),
    [(kind, *row) for kind, rows in STATEMENTS.items() for row in rows],
)
def test_statement(only, kind, text, trigger, statement):
    found = only(text, kind)
    assert (found.trigger.text, found.statement, found.status) == (trigger, statement, "holds")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dogs bark.",
        "He manages a shop.",
        "He stopped to smoke.",
        "Mary thinks that Bill lied.",
        "Mary says that Bill lied.",
        "Mary claims that Bill lied.",
        "I don't know if it rains.",
        "Both Sue and Bill sang.",
        "They reported a fire.",
        "It is a place that serves food.",
        "It is clear that he lied.",
        "She has more than five cats.",
        "By the way, water boils.",
        "He is too tall.",
    ],
)
def test_no_trigger(facade, text):
    assert facade.presuppositions(text) == []


def test_every_sense_in_the_lexicon_is_a_verb_and_has_one_class(lexicon):
    changes = [name for change in SENSES.change_of_state.classes for name in change.senses]
    synsets = [lexicon.synset_by_id(name) for name in changes]
    assert len(set(synsets)) == len(synsets)
    assert {lexicon.synset(synset).pos for synset in synsets} == {"v"}
