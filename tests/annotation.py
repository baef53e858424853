"""Sentences on one line. A word is `form~lemma/UPOS/head/relation/features`."""

import treesay

VALUES = {
    "Animacy": "Anim Inan",
    "Aspect": "Imp Perf",
    "Case": "Nom Acc Dat Gen Ins",
    "Definite": "Def Ind",
    "Gender": "Masc Fem Neut Com",
    "Number": "Sing Plur",
    "Person": "1 2 3",
    "Polarity": "Pos Neg",
    "PronType": "Dem Int Rel",
    "Tense": "Pres Past Fut",
    "Variant": "Short",
    "VerbForm": "Fin Inf Part",
    "Voice": "Act Pass",
}
FEATURES = {value: {name: value} for name, values in VALUES.items() for value in values.split()}
FEATURES |= {name: {name: "Yes"} for name in ("Emph", "Poss", "Reflex")}
FEATURES |= {"Imperf": {"Tense": "Imp"}}
FEATURES |= {
    f"{p}{n[0].lower()}": {"Person": p, "Number": n} for p in "123" for n in ("Sing", "Plur")
}


def features(upos, names):
    feats = {name: value for own in names for name, value in FEATURES[own].items()}
    if "Tense" in feats and "VerbForm" not in feats:
        feats |= {"Mood": "Ind", "VerbForm": "Fin"}
    if upos == "DET" and "Polarity" in feats:
        feats["PronType"] = feats.pop("Polarity")
    if upos in ("DET", "PRON"):
        feats.setdefault("PronType", "Art" if "Definite" in feats else "Prs")
    return "|".join(f"{name}={value}" for name, value in sorted(feats.items())) or "_"


def parsed(items):
    rows, number, quotes = [], 0, 0
    for place, item in enumerate(items):
        after = "".join(items[place + (3 if item[0] == "{" else 1) :][:1])
        quotes += item[0] == '"'
        is_tight = (
            after[:1] in ".,?" or "'~" in item or (quotes % 2 and '"' in (item[0], after[:1]))
        )
        misc = "SpaceAfter=No" if is_tight and after else "_"
        if item[0] == "{":
            rows.append([f"{number + 1}-{number + 2}", item.strip("{}"), *"_______", misc])
            continue
        spelling, upos, head, relation, *names = item.split("/")
        form, _, lemma = spelling.partition("~")
        feats = features(upos, names[0].split(",") if names else [])
        number += 1
        rows.append([str(number), form, lemma or form, upos, "_", feats, head, relation, "_", misc])
    return treesay.parse("\n".join(map("\t".join, rows)))[0]
