"""Indonesian. Its treebanks' lemmas are roots, and no feature says which affixes a word has.

So the rules make every derivation of a root, and word frequencies tell which exist and are usual.
"""

import re
import string

from dictionaries.common import common_words, line, zipf

_RAREST_ROOT, _RAREST_FORM = 1.0, 1.3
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


def derivations():
    for root in common_words("id", string.ascii_lowercase, _RAREST_ROOT):
        if len(root) >= 3:
            yield from _verbs(root)


def _nasalised(root):
    for start, nasal, replaces in _NASALS:
        if re.match(start, root):
            return nasal + root[replaces:]
    return root


def _with_r(prefix, root):
    """Ber-, per- and ter- lose their r before another: berenang, bekerja."""
    return prefix + "r" * (not re.match("r|[^aeiou]er[^aeiou]", root)) + root


def _attested(forms):
    found = [form for form in dict.fromkeys(forms) if zipf(form, "id") >= _RAREST_FORM]
    return sorted(found, key=lambda form: -zipf(form, "id"))


def _verbs(root):
    causative = _with_r("pe", root)
    stems = {
        "Act": ["me" + _nasalised(root), "mem" + causative, _with_r("be", root)],
        "Pass": ["di" + root, "di" + causative, _with_r("te", root)],
    }
    for voice, own in stems.items():
        if forms := _attested(stem + ending for stem in own for ending in (*_ENDINGS, "an")):
            yield from (line(root, form, "VERB", f"Voice={voice}") for form in (*forms, root))
