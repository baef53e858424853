"""Data to text: a sentence for each record, with its plurals, tenses, articles and order supplied.

python examples/records_to_sentences.py
"""

import treesay
from treesay import phrase

RECORDS = [
    {"vehicle": "ferry", "count": 3, "port": "Bergen", "cargo": ["car", "bicycle"], "done": True},
    {"vehicle": "airship", "count": 1, "port": "Oslo", "cargo": ["child"], "done": False},
    {
        "vehicle": "bus",
        "count": 2,
        "port": "Turku",
        "cargo": ["box", "sheep", "knife"],
        "done": True,
    },
]


def vehicles(lemma, count):
    if count == 1:
        return phrase(lemma, "NOUN", "Number=Sing", det=phrase("a", "DET"))
    return phrase(lemma, "NOUN", "Number=Plur", nummod=phrase(str(count), "NUM"))


def listed(lemmas):
    """A tree does not hold the order of a list, so hints give it: 1, 2… after the first item."""
    first, *others = lemmas
    conjuncts = []
    for rank, lemma in enumerate(others, start=1):
        last = rank == len(others)
        link = {"cc": phrase("and", "CCONJ")} if last else {"punct": phrase(",", "PUNCT", hint=-1)}
        conjuncts.append(phrase(lemma, "NOUN", "Number=Plur", hint=rank, **link))
    return phrase(first, "NOUN", "Number=Plur", conj=conjuncts)


def report(record):
    return phrase(
        "carry",
        "VERB",
        "Tense=Past|VerbForm=Fin" if record["done"] else "VerbForm=Inf",
        aux=None if record["done"] else phrase("will", "AUX"),
        nsubj=vehicles(record["vehicle"], record["count"]),
        obj=listed(record["cargo"]),
        obl=phrase(record["port"], "PROPN", case=phrase("to", "ADP")),
        punct=phrase(".", "PUNCT", hint=1),
    )


for sentence in treesay.load().realize_all(map(report, RECORDS)):
    print(sentence.text)
