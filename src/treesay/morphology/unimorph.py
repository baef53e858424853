"""UniMorph's tags, such as V;PST, as a UPOS and UD features."""

import re
from functools import lru_cache

from treesay.morphology.lexicon import UPOS, conditions_of

_CLASSES = {"N": "NOUN", "V": "VERB", "PRO": "PRON", "ART": "DET", "CONJ": "CCONJ"}
_FEATURES = {
    "Number": "SG:Sing PL:Plur DU:Dual",
    "Person": "1:1 2:2 3:3",
    "Gender": "MASC:Masc FEM:Fem NEUT:Neut MASC+FEM:Com",
    "Animacy": "ANIM:Anim INAN:Inan",
    "Case": """NOM:Nom ACC:Acc GEN:Gen DAT:Dat INS:Ins VOC:Voc LOC:Loc ESS:Ess ABL:Abl ERG:Erg
        ABS:Abs PRT:Par TRANS:Tra COM:Com PRIV:Abe""",
    "Definite": "DEF:Def INDF:Ind NDEF:Ind",
    "Degree": "CMPR:Cmp COMPV:Cmp SPRL:Sup",
    "Tense": "PRS:Pres PST:Past FUT:Fut",
    "Aspect": "PFV:Perf IPFV:Imp PROG:Prog",
    "Mood": "IND:Ind SBJV:Sub COND:Cnd IMP:Imp",
    "Voice": "ACT:Act PASS:Pass MID:Mid",
    "Polarity": "NEG:Neg",
    "VerbForm": "FIN:Fin NFIN:Inf V.PTCP:Part V.CVB:Conv V.MSDR:Vnoun",
}
_TAGS = {
    tag: f"{name}={value}"
    for name, pairs in _FEATURES.items()
    for tag, value in (pair.split(":") for pair in pairs.split())
}


@lru_cache(maxsize=4096)
def tags_of(cell: str) -> frozenset[str]:
    """A UPOS and features, from tags of either kind. A tag that UD has no name for is kept."""
    if "=" in cell:
        return conditions_of(cell)
    # In a verb's NOM(3,SG), NOM only says whose person and number those are. N;DAT(PL) has a case.
    cell = (
        re.sub(r"\w+\(", ";", cell.upper()) if re.search(r"\bV\b", cell.upper()) else cell.upper()
    )
    tags = [tag for tag in re.split(r"[;,|()\s]+", cell) if tag]
    found = {_TAGS.get(tag) or _class(tag) or f"UniMorph{tag}=Yes" for tag in tags}
    if any(tag.startswith("V.") for tag in tags):
        found.add("VERB")
    elif "VERB" in found and any(item.startswith(("Tense=", "Mood=")) for item in found):
        found |= set() if "VerbForm=Inf" in found else {"VerbForm=Fin"}
    return frozenset(found)


def _class(tag: str) -> str | None:
    return _CLASSES.get(tag) or (tag if UPOS.fullmatch(tag) else None)
