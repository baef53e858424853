"""Trees in brackets: `(swim VERB Tense=Past nsubj(otter NOUN) punct+1(. PUNCT))`."""

import re

from treesay import Tree

_TOKEN = re.compile(r"([\w:]*)([-+]\d+)?\((\S+) ([A-Z]+)(?: ([\w|=]+=\w+))?|\)")


def bracketed(text):
    """A relation and a hint come before each bracket, and lemma, UPOS and features after it."""
    tree, heads = Tree(), [None]
    for relation, hint, lemma, upos, feats in _TOKEN.findall(text):
        if lemma:
            arc = {"head": heads[-1], "relation": relation or None, "hint": int(hint or 0)}
            heads.append(tree.add(lemma.replace("~", " "), upos, feats, **arc))
        else:
            heads.pop()
    return tree
