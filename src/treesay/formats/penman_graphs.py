"""Writing trees as PENMAN graphs.

The `penman` library reads these, but its own writer recurses, and so fails on a deep tree.
"""

import json
import re

from treesay.formats.writer import one_line
from treesay.trees.skeleton import Node, skeleton_of
from treesay.trees.tree import Tree, Word

# Indenting without end would make a chain's text grow with the square of its length.
_MAX_INDENT = 25
_PLAIN = re.compile(r"[^\W\d_]+")


def format_penman(tree: Tree) -> str:
    """A graph of lemmas and relations, with tags, features and hints as attributes.

    Nodes are named and listed by content, so that the graph does not give the word order away.
    """
    skeleton = skeleton_of(tree)
    pieces = [f"# ::id {one_line(tree.sent_id)}\n"] if tree.sent_id else []
    pending: list[tuple[int, int] | None] = [(0, 0)]
    while pending:
        if (step := pending.pop()) is None:
            pieces.append(")")
            continue
        number, depth = step
        node = skeleton.nodes[number]
        if depth:
            role = re.sub(
                r"\W", "_", node.relation.upper() if tree.track == "deep" else node.relation
            )
            pieces.append(f"\n{'    ' * min(depth, _MAX_INDENT)}:{role} ")
        concept = node.lemma if _PLAIN.fullmatch(node.lemma) else _quoted(node.lemma)
        attributes = _attributes(node, tree.words[skeleton.rows[number]])
        pieces.append(f"(w{number + 1} / {concept}{attributes}")
        pending.append(None)
        pending.extend((below, depth + 1) for below in reversed(skeleton.dependents[number]))
    return "".join(pieces) + "\n\n"


def _attributes(node: Node, word: Word) -> str:
    values = {"upos": node.upos, "xpos": word.xpos, "feats": node.feats}
    hint = f" :lin {node.hint}" if node.hint else ""
    return "".join(f" :{name} {_quoted(value)}" for name, value in values.items() if value) + hint


def _quoted(text: str) -> str:
    return escape_line_breaks(json.dumps(text, ensure_ascii=False))


def escape_line_breaks(json_text: str) -> str:
    """Escape the characters that JSON allows in a string but some programs split lines at."""
    for line_break in "\x85\u2028\u2029":
        json_text = json_text.replace(line_break, f"\\u{ord(line_break):04x}")
    return json_text
