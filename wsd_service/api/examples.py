"""A request that works for each route, which /docs offers to try."""

_SENTENCE = "She sat on the bank of the river."

# Query and path parameters, by name.
PARAMETERS = {
    "word": "bank",
    "prefix": "ban",
    "id": "dog.n.01",
    "a": "dog.n.01",
    "b": "cat.n.01",
    "relation": "member_holonym",
}

BODIES: dict[str, object] = {
    "/v1/senses/batch": {"words": [{"word": "bank", "pos": "n"}, {"word": "gave up"}]},
    "/v1/similarity/batch": {"pairs": [["dog.n.01", "cat.n.01"], ["car", "bicycle"]], "measure": "wup"},
    "/v1/disambiguate": {"text": _SENTENCE, "top_k": 2},
    "/v1/disambiguate/batch": {
        "documents": [
            {"id": "1", "text": _SENTENCE},
            {"id": "2", "tokens": ["The", "bank", "lends", "money"]},
        ]
    },
    "/v1/substitutes": {"text": "He bought a car.", "target": {"word": "car"}, "limit": 5},
    "/v1/entailment": {"premise": "I saw a poodle.", "hypothesis": "I saw a dog."},
    "/v1/link": {
        "text": "The mole dug a tunnel under the lawn.",
        "entries": [
            {"id": "animal", "forms": ["mole"], "description": "a small mammal that burrows"},
            {"id": "spy", "forms": ["mole"], "description": "a spy inside an organisation"},
        ],
    },
    "/v1/presuppositions": {"text": "John didn't manage to stop."},
    "/v1/evaluate": {"dataset": "sample", "methods": ["lesk"], "errors": 3},
    "/v1/score/senses": {"gold": {"t1": ["bank%1:14:00::"]}, "predicted": {"t1": ["bank%1:17:01::"]}},
    "/v1/score/labels": {"gold": ["noun", "verb", "noun"], "predicted": ["noun", "noun", "noun"]},
    "/v1/score/coref": {"key": [["a", "b", "c"]], "response": [["a", "b"], ["c"]]},
}
