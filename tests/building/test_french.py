"""French clauses, against pyrealb's."""

from itertools import product
from random import Random

import pyrealb as oracle

import treesay
from treesay.build import clause, noun

VERBS = "ouvrir envoyer prendre voir écrire acheter finir mettre recevoir appeler haïr offrir"
MOVING = "arriver partir venir tomber naître"
NOUNS = "fille ami homme héros porte armoire cheval hache heure école journal voix hibou"
# Ours, and pyrealb's for the simple and the perfect tense.
TENSES = [
    ({"tense": "present"}, "p", "pc"),
    ({"tense": "past"}, "pc", "pq"),
    ({"tense": "future"}, "f", "fa"),
    ({"tense": "imperfect"}, "i", "pq"),
    ({"tense": "preterite"}, "ps", "pa"),
    ({"mood": "conditional"}, "c", "cp"),
]


def test_every_verb_group_is_pyrealbs():
    random, trees, expected = Random(0), [], []
    oracle.loadFr()
    for (tense, *codes), perfect, passive, negated, plural in product(TENSES, *[(False, True)] * 4):
        # In its rarer compound tenses, pyrealb does not make a participle agree after "être".
        moves = not passive and codes[perfect] not in ("fa", "pa", "cp")
        verbs = random.sample(VERBS.split(), 3) + random.sample(MOVING.split(), moves)
        for verb in verbs:
            words = random.sample(NOUNS.split(), 2)[: 1 + (verb in VERBS.split())]
            options = tense | {"perfect": perfect, "passive": passive, "negated": negated}
            trees.append(
                clause(verb, *(noun(w, det="le", plural=plural) for w in words), **options)
            )
            subject, *objects = (
                oracle.NP(oracle.D("le"), oracle.N(w).n("sp"[plural])) for w in words
            )
            theirs = oracle.S(subject, oracle.VP(oracle.V(verb).t(codes[perfect]), *objects))
            expected.append(theirs.typ({"pas": passive, "neg": negated}).realize().strip())
    assert [s.text for s in treesay.load("fr").realize_all(trees, strict=True)] == expected
