"""The peer: plain Flask over NLTK, as most people would write it, and an empty route."""

from flask import Flask, request


def empty() -> Flask:
    app = Flask(__name__)

    @app.get("/health")
    def health() -> dict[str, object]:
        return {}

    return app


def over_nltk() -> Flask:
    from nltk.corpus import wordnet

    wordnet.ensure_loaded()
    app = empty()

    @app.get("/v1/senses")
    def senses() -> dict[str, object]:
        found = [
            {
                "key": lemma.key(),
                "lemma": lemma.name(),
                "count": lemma.count(),
                "synset": {
                    "id": f"{synset.offset():08d}-{synset.pos()}",
                    "name": synset.name(),
                    "lemmas": synset.lemma_names(),
                    "definition": synset.definition(),
                    "examples": synset.examples(),
                    "supersense": synset.lexname(),
                },
            }
            for lemma in wordnet.lemmas(request.args["word"].replace(" ", "_"))
            for synset in [lemma.synset()]
        ]
        return {"senses": found}

    return app
