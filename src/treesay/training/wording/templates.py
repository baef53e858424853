"""The features by which new models choose. A model holds its own, so these may change freely.

Each is a conjunction of facts, such as `next.first`: the first letter of the next word.
"""

# A form may depend on the next word's form, and on nothing but the lemmas and tags of the others.
FORM = (
    *("", "lemma", "ending", "tag", "xpos", "relation", "lemma xpos", "lemma tag"),
    *("lemma relation side", "quote", "opens", "root.xpos", "last.lemma last.xpos"),
    *("next.first", "next.first2", "next.first3", "next.first4", "next.form", "next.upos"),
    *("next.first_sound", "next.tag", "next.shape", "next.form next2.lemma", "lemma next.form"),
    *("lemma next.upos", "prev.lemma", "prev.upos", "prev.tag", "prev.lemma prev.feats"),
    *("prev.upos prev.relation", "lemma prev.lemma", "prev.lemma prev2.upos"),
    *("prev.lemma next.upos", "prev.lemma xpos", "head.lemma", "head.tag"),
    *("head.relation relation", "subject.lemma", "subject.feats", "lemma subject.feats"),
    *("speaker.lemma",),
)
CASE = (
    *("opens", "opens upos", "opens tag", "lemma upos", "lemma xpos", "upos relation"),
    *("prev.form prev.quote", "prev.form prev.quote upos", "prev.form prev2.form"),
    *("prev.form form", "form next.form", "prev.shape next.shape upos"),
    *("head.shape head.upos relation", "last.form root.upos upos", "prev.quote prev2.form"),
    *("prev.quote head.relation relation", "upos", "upos next.upos", "upos head.upos relation"),
    *("ending upos", "xpos", "form head.lemma", "lemma head.lemma", "lemma next.lemma"),
    *("prev.lemma lemma", "lemma next2.lemma", "prev.quote prev2.upos", "ending next.lemma"),
)
SPACE = (
    *("leaning next.leaning", "shape next.shape", "form quote", "next.form next.quote"),
    *("form quote next.shape", "shape next.form next.quote", "form next.form quote next.quote"),
    *("xpos next.xpos", "upos next.upos", "form xpos side", "next.form next.xpos next.side"),
    *("form head.relation", "next.form next.tag", "final next.first"),
    *("form prev.shape next.shape", "shape next.form next2.shape"),
    *("next.form relation next2.relation", "quote next.quote"),
    *("form prev.relation next.relation", "next.form upos", "form prev.upos next.upos"),
    *("form side head.relation", "form span", "form next.upos", "form prev.upos"),
    *("form prev.lemma", "prev.lemma form next.lemma", "next.form next2.upos"),
    *("next.form next.side upos next2.upos", "next.form lemma", "next.form next2.lemma"),
    *("next.form next.span",),
)
FUSION = (
    *("", "form next.form", "form next.form xpos", "form next.form next.upos", "next.form"),
    *("upos next.upos", "tag next.upos", "upos next.tag", "relation next.relation", "form"),
    *("side next.side", "next.upos next.relation next.side", "form next.form next.relation"),
    *("form relation side", "form head.upos", "form head.tag", "form next.form head.upos"),
    *("form next.form next2.shape", "form next.form next2.form", "form next.form prev.form"),
    *("form head.relation", "shape next.shape", "next.form upos next.side", "root.xpos"),
)
CONTRACTION = (
    *("", "form", "prev.form", "prev.form form", "prev.form form relation", "form xpos"),
    *("form next.lemma", "form next.upos", "prev.form form next.upos"),
    *("prev.form form next.lemma", "form prev2.lemma", "form prev2.upos", "form head.lemma"),
    *("form head.tag", "form head.relation", "form subject.lemma", "subject.feats"),
    *("speaker.lemma", "form speaker.lemma", "root.xpos", "last.lemma", "root.span"),
    *("prev.opens form",),
)

TEMPLATES = {
    "form": FORM,
    "case": CASE,
    "space": SPACE,
    "fusion": FUSION,
    "contraction": CONTRACTION,
}
