"""Closed classes of English words, in lower case, that the rules for multiwords and names refer to."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = words(
    "the a an this that these those my your his her its our their some any every each no another both 's"
)
OBJECT_PRONOUNS = words(
    "it them him her me us you this that these those everything something one all myself yourself "
    "himself herself itself ourselves themselves"
)
# In lower case and without an article, these are not the United States, Maine, helium or the WHO.
PERSONAL_PRONOUNS = words("i me he it us who")
PARTICLES = words("up down out off on in away back over around through apart aside along together about")
NUMBERS = words(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
    "million billion trillion dozen"
)
WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")

ALWAYS_BEFORE_NAMES = words("mr mr. mrs mrs. ms. dr. prof. sen. gov. rev. capt. sgt. lt. col.")
# From here on, without full stops. A courtesy title says nothing about which person is meant.
COURTESIES = words("mr mrs ms miss mister messrs dr prof rev sen rep gov gen capt col lt sgt maj adm sir")
TITLES = COURTESIES | words(
    "president senator governor mayor judge justice professor doctor captain colonel lieutenant sergeant "
    "admiral officer detective inspector agent chancellor minister secretary chairman chairwoman ambassador "
    "congressman congresswoman representative commissioner director ceo coach king queen prince princess "
    "emperor duke lord lady pope bishop cardinal reverend pastor rabbi father mother sister brother uncle "
    "aunt nurse chef sheriff chief general premier"
)
FORMS_OF_ADDRESS = TITLES | words("mom mum dad mommy daddy mama papa grandma grandpa granny madam")
