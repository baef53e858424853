"""Dutch: UniMorph's verbs, and by rule all that it lacks. Word frequencies decide the spelling."""

import re
from collections import defaultdict
from functools import cache

from dictionaries.common import common_words, line, lines, table, zipf

from treesay.files import read_lines

_LETTERS = "abcdefghijklmnopqrstuvwxyzëïé"
_VERB_CELLS = {
    "V;IND;PRS;1;SG": "Number=Sing|Person=1|Tense=Pres|VerbForm=Fin",
    "V;IND;PRS;2;SG": "Number=Sing|Person=2|Tense=Pres|VerbForm=Fin",
    "V;IND;PRS;3;SG": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin",
    "V;IND;PRS;PL": "Number=Plur|Tense=Pres|VerbForm=Fin",
    "V;IND;PST;3;SG": "Number=Sing|Tense=Past|VerbForm=Fin",
    "V;IND;PST;PL": "Number=Plur|Tense=Past|VerbForm=Fin",
    "V.PTCP;PST": "VerbForm=Part",
    "V;NFIN": "VerbForm=Inf",
}
# The bare form serves the first two, and the one in -e the others.
_ADJECTIVE_CELLS = [
    "",
    "Definite=Ind|Gender=Neut|Number=Sing",
    "Definite=Ind|Gender=Com|Number=Sing",
    "Definite=Def|Gender=Com|Number=Sing",
    "Definite=Def|Gender=Neut|Number=Sing",
    "Number=Plur",
]
_ADJECTIVAL = "(ig|lijk|isch|baar|loos|ief|eel|aal|zaam|end|ent|ant|air|eus|vol|rijk|vrij|erd)$"
_NEUTER = "(.[^aeiou]je|isme|ment|um|sel|.{3}[^cdmr]aat|.{4}dom|(lid|er)schap)$"
# A verb's bare stem behind a prefix: *bezoek*, *verlies*.
_PREFIXED_STEM = "(be|ge|ver|ont)[^aeiou]+[aeiou]+j?[^aeiou]+(?<!ing)(?<![^aeiou]e[lr])"
_SUFFIX = "(ing|heid|teit|tie|isme|je|ment|tuur)$"


def _zipf(word):
    return zipf(word, "nl")


@cache
def _listed(name):
    return set(table("dutch")[name].split())


@cache
def _rows(name):
    rows = map(str.split, re.split("[,\n]", table("dutch")[name]))
    return {first: others for first, *others in rows}


def _opened(word):
    """The ways to spell a word before a vowel, as in *grote*, *lieve* and *dikke*."""
    if re.search("(?<![aeiou])[aeiou][^aeiouwxj]$", word):
        is_weak = re.search("[aeiouj].*(e[lmnr]|ig|ik)$", word)
        return [word + word[-1], *[word] * bool(is_weak)][::-1]
    long = re.sub(r"([aeou])\1(?=[^aeiouw]$)", r"\1", word)
    return [long, re.sub("f$", "v", re.sub("s$", "z", long))]


def _closed(stem):
    """The ways to spell a stem at the end of a word."""
    stem = re.sub("v$", "f", re.sub("z$", "s", stem))
    if re.search(r"([^aeiou])\1$", stem):
        return [stem[:-1]]
    long = re.sub("(?<![aeiou])([aeou])(?=[^aeiouwx]$)", r"\1\1", stem.replace("ër", "eer"))
    return [long, stem] if re.search("[aeiouj].*e[lmnr]$", stem) else [long]


def _present(lemma):
    if lemma in table("dutch")["present"]:
        return table("dutch")["present"][lemma].split()
    stem = max(_closed(lemma[:-2]), key=lambda stem: sum(_zipf(stem + e) for e in ("t", "de", "d")))
    return [stem, *[stem.removesuffix("t") + "t"] * 2]


def _weak(lemma):
    stem, *_ = present = _present(lemma)
    dental = "t" if re.search("([tkfspx]|ch|sh)en$", lemma) else "d"
    end = stem.removesuffix(dental) + dental
    has_prefix = re.match("(be|ver|ont|her|ge|er)[^aeiou]*[aeiou]", stem) and not _zipf("ge" + end)
    spellings = [re.sub("^gee", "geë", re.sub("^gei", "geï", "ge" + end)), end]
    # "Werkt" is no participle, however common it is.
    is_bare = has_prefix or (not _zipf(spellings[0]) and lemma.startswith(("over", "onder", "om")))
    return [
        *present,
        lemma,
        f"{stem}{dental}e",
        f"{stem}{dental}en",
        spellings[bool(is_bare)],
        lemma,
    ]


def _prefixed(prefix, forms):
    """The conjugation of a compound. Its participle shows whether the prefix is separable."""
    whole = [prefix + form for form in forms]
    bare = prefix + forms[6].removeprefix("ge")
    if prefix not in _listed("separable") or (
        prefix in _listed("inseparable") and _zipf(whole[6]) < min(_zipf(bare), 2.5)
    ):
        whole[6] = bare
    return whole


@cache
def _conjugations(path):
    listed = defaultdict(dict)
    for row in filter(None, read_lines(path)):
        lemma, form, tags = row.split("\t")
        listed[lemma].setdefault(tags, form)
    strong = {
        lemma: [*_present(lemma), lemma, *past, lemma] for lemma, past in _rows("strong").items()
    }
    found = {
        lemma: [own[tags] for tags in _VERB_CELLS]
        for lemma, own in listed.items()
        if own.keys() >= _VERB_CELLS.keys()
    } | strong
    for prefix in sorted(_listed("inseparable")):
        for lemma, forms in strong.items():
            whole = _prefixed(prefix, forms)
            is_used = _zipf(prefix + lemma) >= 2 and _zipf(whole[6]) and _zipf(whole[4])
            if is_used and prefix + lemma not in _listed("weak") and len(lemma) > 3:
                found.setdefault(prefix + lemma, whole)
    for lemma in common_words("nl", _LETTERS, 2.0):
        if lemma.endswith("en") and len(lemma) > 4 and lemma not in found:
            forms = _weak(lemma)
            is_used = _zipf(forms[6]) and _zipf(forms[2]) + _zipf(forms[4])
            if is_used or lemma in _listed("bases"):
                found[lemma] = forms
    simple = list(found.items())
    for prefix in sorted(_listed("separable")):
        for lemma, forms in [(lemma, forms) for lemma, forms in simple if _zipf(prefix + lemma)]:
            whole, old = _prefixed(prefix, forms), found.get(prefix + lemma)
            # UniMorph takes some separable verbs for inseparable ones.
            if _zipf(whole[6]) > (_zipf(old[6]) if old else 0):
                found[prefix + lemma] = whole
    return found


def verbs(path):
    for lemma, forms in _conjugations(path).items():
        yield from lines(lemma, forms, "VERB", _VERB_CELLS.values())
        yield line(lemma, "wees" if lemma == "zijn" else forms[0], "VERB", "Mood=Imp|VerbForm=Fin")
        ongoing = lemma + "d" + "e" * (lemma in ("zijn", "hebben"))
        yield line(lemma, ongoing, "VERB", "Tense=Pres|VerbForm=Part")


def _last_part(word, known):
    """The longest of the `known` words that ends a compound, and what stands before it."""
    for cut in range(2, len(word) - 2):
        first, last = word[:cut], word[cut:]
        stems = first, first.removesuffix("s"), first.removesuffix("e")
        is_word = first in _listed("separable") or (cut > 2 and max(map(_zipf, stems)) >= 3.3)
        if is_word and known(last):
            return first, last
    return None


@cache
def _plural(lemma):
    if lemma in _rows("plurals"):
        return _rows("plurals")[lemma][0]
    parts = _last_part(lemma, _rows("plurals").__contains__)
    if parts and _zipf(plural := parts[0] + _plural(parts[1])):
        return plural
    if re.search("(heid|icus)$", lemma):
        return lemma[:-4] + ("heden" if lemma.endswith("heid") else "ici")
    if lemma.endswith("or") and _zipf(lemma + "en") > 2:
        return lemma + "en"
    if re.search("([^aeiou][aiouy]|io|eo)$", lemma):
        return lemma + "'s"
    if re.search("[aeiouj].*(?<![aeiou])e[lmnr]$|je$", lemma) and _zipf(lemma + "s"):
        return lemma + "s"
    if lemma.endswith("e"):
        ending = "ën" if lemma.endswith("ee") else "n"
        return max(lemma + "s", lemma + ending, lemma + "ën", lemma[:-1] + "ën", key=_zipf)
    spellings = [stem + "en" for stem in _opened(lemma)]
    # A form in -s may well be English, a genitive or another word.
    return max([*spellings, lemma + "s"], key=lambda f: _zipf(f) - 1.1 * f.endswith("s") or -1)


def _is_noun(word):
    return word in _listed("neuter") or (
        len(word) > 3 and min(_zipf(word), _zipf(_plural(word))) >= 2.7
    )


def _gender(lemma):
    if lemma in _listed("neuter") or lemma in _listed("common"):
        return "Neut" if lemma in _listed("neuter") else "Com"
    if re.fullmatch(_PREFIXED_STEM, lemma):
        return "Neut"
    parts = _last_part(lemma, _is_noun)
    if parts and (len(parts[1]) > 5 or not re.search(_SUFFIX, lemma)):
        return _gender(parts[1])
    return "Neut" if re.search(_NEUTER, lemma) else "Com"


def nouns():
    """Each word that has a plural in use, or ends as only nouns do."""
    listed = _listed("neuter") | _listed("common") | _rows("plurals").keys()
    for lemma in sorted({*common_words("nl", _LETTERS, 2.2), *listed}):
        plural = _plural(lemma)
        is_used = _zipf(plural) > max(0, _zipf(lemma) - 3) and len(lemma) > 2
        if lemma in listed or is_used or re.search(f"..{_SUFFIX}", lemma):
            yield line(lemma, lemma, "NOUN", f"Gender={_gender(lemma)}|Number=Sing")
            yield line(lemma, plural, "NOUN", "Number=Plur")


def _inflected(word):
    """*Houten*, *roze* and *gratis* take no ending."""
    if re.search("[aeiouj].*(?<![aeiou])en$|[aeoy]$|^(gratis|plastic|rechter|linker)$", word):
        return word
    if word.endswith(("ieel", "eëel")):
        return word[:-3] + "ële"
    return max((s + "e" for s in _opened(word)), key=_zipf)


def adjectives(path):
    """UniMorph's tags for them are shifted, so only its lemmas are used."""
    listed = {row.partition("\t")[0] for row in read_lines(path) if "\tADJ" in row}
    listed |= {forms[6] for forms in _conjugations(path).values() if _zipf(forms[6]) >= 2.5}
    listed |= {
        "gratis",
        "plastic",
        "roze",
        "oranje",
        "extra",
        "online",
        "open",
        *table("dutch")["degrees"],
    }
    for lemma in sorted({*common_words("nl", _LETTERS, 2.2), *listed}):
        long = _inflected(lemma)
        comparative = lemma + "der" if lemma.endswith("r") else long.removesuffix("e") + "er"
        degrees = [comparative, lemma.removesuffix("s") + "st"]
        degrees = table("dutch")["degrees"].get(lemma, " ".join(degrees)).split()
        is_graded = _zipf(degrees[0]) and _zipf(degrees[1] + "e")
        is_likely = long != lemma and _zipf(long) and (is_graded or re.search(_ADJECTIVAL, lemma))
        if lemma in listed or is_likely or (long != lemma and _zipf(long) >= 3.3):
            yield from _declined(lemma, lemma, long, "Pos")
            if _zipf(degrees[0]) or _zipf(degrees[1] + "e"):
                yield from _declined(lemma, degrees[0], degrees[0] + "e", "Cmp")
                yield from _declined(lemma, degrees[1], degrees[1] + "e", "Sup")


def _declined(lemma, bare, long, degree):
    forms = [f"{bare}/{long}", bare, *[long] * 4]
    yield from lines(lemma, forms, "ADJ", _ADJECTIVE_CELLS, f"Degree={degree}")
