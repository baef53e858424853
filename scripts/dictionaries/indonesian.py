"""Indonesian. Its treebanks' lemmas are roots, and no feature says which affixes a word has.

So the rules make every derivation of a root, and word frequencies tell which exist and are usual.
"""

import re
import string

from dictionaries.common import common_words, line, lines, zipf

from treesay.files import read_lines

_RAREST_ROOT, _FAIR_SHARE = 1.0, 0.01
# A root is seldom a noun if its verbs, or its abstract noun, have these shares of its own uses.
_VERBAL, _ABSTRACT, _SELDOM = 0.5, 0.1, 0.1
# The nasal that meN- and peN- take before a root, and whether it replaces the root's first letter.
_NASALS = [
    ("[^aeiou]+[aeiou][^aeiou]+$", "nge", False),
    ("p[aeiou]", "m", True),
    ("t[aeiou]", "n", True),
    ("k[aeiou]", "ng", True),
    ("s[aeiou]", "ny", True),
    ("[bfpv]", "m", False),
    ("[cdjstz]", "n", False),
    ("[aeioughk]", "ng", False),
]
_ENDINGS = ("", "kan", "i")
# UniMorph's forms, and how many uses in a thousand million one counts for.
_LISTED, _RARE = set(), 200


def derivations(path):
    """UniMorph has words that are too rare for wordfreq. Some roots are never said alone."""
    rows = [row.split("\t") for row in read_lines(path) if row.strip()]
    _LISTED.update(form for _, form, _ in rows)
    words = common_words("id", string.ascii_lowercase, _RAREST_ROOT)
    bound = (
        re.sub("^(di|ber|ter)|(kan|i)$", "", w) for w in words if w.startswith(("di", "ber", "ter"))
    )
    for root in dict.fromkeys([*words, *bound, *(root for root, *_ in rows)]):
        if len(root) >= 3 and root.isalpha():
            yield from _verbs(root)
            yield from _nouns(root)


def _nasalised(root):
    for start, nasal, replaces in _NASALS:
        if re.match(start, root):
            return nasal + root[replaces:]
    return root


def _with_r(prefix, root):
    """Ber-, per- and ter- lose their r before another: berenang, bekerja."""
    return prefix + "r" * (not re.match("r|[^aeiou]er[^aeiou]", root)) + root


def _uses(form):
    return 10 ** zipf(form, "id") if zipf(form, "id") else _RARE * (form in _LISTED)


def _usual(uses):
    """The forms that have a fair share of the uses, the commonest first."""
    least = _FAIR_SHARE * max(uses.values())
    return "/".join(sorted((f for f in uses if uses[f] > least), key=lambda form: -uses[form]))


def _with_endings(*stems):
    return {stem + ending: _uses(stem + ending) for stem in stems for ending in _ENDINGS}


def _actives(root):
    return _with_endings("me" + _nasalised(root), "mem" + _with_r("pe", root))


def _verbs(root):
    actives, states = (
        _actives(root),
        {
            f: _uses(f)
            for f in (_with_r("be", root), _with_r("be", root) + "an", _with_r("be", root) + "kan")
        },
    )
    passives = _with_endings("di" + root, "di" + _with_r("pe", root))
    accidental = {f: n * 0.5 for f, n in _with_endings(_with_r("te", root)).items()}
    # A bare root is mostly no verb.
    bare = {root: _uses(root) * 0.05}
    slots = {"Voice=Act": actives | states | bare, "Voice=Pass": passives | accidental}
    yield line(root, root, "VERB", "Voice=None")
    yield from lines(root, map(_usual, slots.values()), "VERB", slots)


def _nouns(root):
    """The root of a verb or an adjective needs an affix to be a noun."""
    agent = "pe" + _nasalised(root)
    derived = [root + "an", agent, agent + "an", _with_r("pe", root) + "an", f"ke{root}an"]
    uses = {form: _uses(form) for form in derived}
    verbal = sum(_actives(root).values()) + _uses("di" + root)
    is_noun = verbal < _VERBAL * _uses(root) and uses[f"ke{root}an"] < _ABSTRACT * _uses(root)
    uses[root] = _uses(root) * (1 if is_noun else _SELDOM)
    yield from lines(root, [_usual(uses)], "NOUN", ["Number=Sing"])
