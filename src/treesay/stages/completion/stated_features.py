"""What a deep tree states that the network never learnt: polarity, voice, a named word.

The network completes the tree without those, and the grammar then puts them in.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from treesay.errors import TreeError
from treesay.grammar.analysis import analyse
from treesay.grammar.arcs import Arcs, has_role, new_word
from treesay.grammar.changes.clauses import say
from treesay.grammar.changes.revision import Revision
from treesay.grammar.clause import Clause, Part, Verbal
from treesay.grammar.linearisation import agreed_concord
from treesay.grammar.subjects import verbs_of
from treesay.grammar.syntax import Syntax
from treesay.grammar.voice import give_role
from treesay.trees.features import format_features, parse_features
from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.word import Word

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_PREDICATES = ("VERB", "ADJ", "NOUN", "PROPN")


def withheld(deep: Skeleton, syntax: Syntax) -> Skeleton:
    """The tree as the network is to see it. Rows stay as they are."""
    named = set(_named(deep, syntax))
    nodes = [_plain(deep, n) for n in range(len(deep))]
    if not named and nodes == deep.nodes:
        return deep
    kept = [n for n in range(len(deep)) if n not in named]
    heads = [kept.index(deep.heads[n]) if n else -1 for n in kept]
    return arrange([nodes[n] for n in kept], heads, [deep.rows[n] for n in kept])


def _named(deep: Skeleton, syntax: Syntax) -> list[int]:
    """The modals and the prepositions that stand alone below a word."""
    leaves = [n for n in range(1, len(deep)) if not deep.dependents[n]]
    pairs = [(n, deep.nodes[n], deep.nodes[deep.heads[n]]) for n in leaves]
    # Several auxiliaries of one verb are left to the network.
    helped = Counter(
        head for node, head in zip(deep.nodes, deep.heads, strict=True) if _is_helper(node)
    )
    return [
        n
        for n, node, head in pairs
        if _is_preposition(node, head, syntax)
        or (helped[deep.heads[n]] == 1 and _is_modal(node, head, syntax))
    ]


def _is_preposition(node: Node, head: Node, syntax: Syntax) -> bool:
    """Not in "over 30", nor in "because of", of which the task leaves out the second word."""
    is_link = node.relation in ("a2inv", "am", "case", *["a1inv"] * (head.upos == "NOUN"))
    is_whole = node.upos == "ADP" and node.lemma not in syntax.tables.half_prepositions
    return is_link and is_whole and head.upos in _NOMINAL and not head.is_silent


def _is_modal(node: Node, head: Node, syntax: Syntax) -> bool:
    is_modal = node.lemma in syntax.tables.modals
    return is_modal and _is_helper(node) and head.upos in _PREDICATES


def _is_helper(node: Node) -> bool:
    return node.relation == "aux" or (node.upos == "AUX" and node.relation != "list")


def _plain(deep: Skeleton, n: int) -> Node:
    """In the task's files, only a participle has a voice, and no word a polarity."""
    node = deep.nodes[n]
    if "Polarity=" not in node.feats and "Voice=" not in node.feats:
        return node
    is_clause = n == 0 or any(deep.nodes[d].relation == "a2" for d in deep.dependents[n])
    gone = ("Polarity=", "Voice=") if is_clause else ("Polarity=",)
    feats = [item for item in node.feats.split("|") if not item.startswith(gone)]
    return node._replace(feats="|".join(feats)) if node.upos in _PREDICATES else node


def obeyed(deep: Skeleton, shallow: Skeleton, syntax: Syntax) -> Skeleton:
    """A completion of the `withheld` tree, with all that the deep one states."""
    named = _named(deep, syntax)
    verbs = [n for n in range(len(deep)) if _states_more(deep, n, named)]
    if not named and not verbs:
        return shallow
    words = Arcs.of(shallow).words
    by_row = {row: word for row, word in zip(shallow.rows, words, strict=True) if row < len(deep)}
    revision, changed = Revision(words, syntax, ordered=False), bool(named)
    for n in verbs:
        modal = next((m for m in named if deep.heads[m] == n and deep.nodes[m].upos != "ADP"), None)
        changed |= _restate(revision, deep, n, modal, by_row)
    for n in [n for n in named if deep.nodes[n].upos == "ADP"]:
        noun = by_row[deep.rows[deep.heads[n]]]
        by_row[deep.rows[n]] = _with_preposition(revision, noun, deep.nodes[n].lemma, by_row)
    # A node is never lost, though the network took it for an auxiliary that has made way since.
    root = next(word for word in words if word.head is None)
    for word in [word for word in by_row.values() if word not in words]:
        word.head, word.hint = word.head if word.head in words else root, 0
        words.append(word)
    revision.fix_order()
    return _skeleton(words, by_row, len(deep)) if changed else shallow


def _states_more(deep: Skeleton, n: int, named: Sequence[int]) -> bool:
    node = deep.nodes[n]
    has_modal = any(deep.heads[m] == n and deep.nodes[m].upos != "ADP" for m in named)
    is_stated = any(name in node.feats for name in ("Polarity=Neg", "Voice=", "Aspect="))
    return node.upos in _PREDICATES and (has_modal or is_stated)


def _with_preposition(revision: Revision, noun: Word, lemma: str, by_row: dict[int, Word]) -> Word:
    """The named preposition takes the place of a guessed one."""
    for old in revision.arcs.below(noun, "case"):
        if set(by_row.values()).isdisjoint(revision.arcs.phrase(old)):
            revision.drop(old)
    if noun.head and not has_role(noun, "obl", "nmod", "conj"):
        noun.relation, noun.hint = "nmod" if noun.head.upos in _NOMINAL else "obl", 0
        revision.settled.discard(noun)
    if noun.relation != "obl:agent":
        noun.relation = noun.relation.partition(":")[0]
    noun.feats |= {"Case": "Acc"} if noun.feats.get("Case") == "Nom" else {}
    return revision.put(new_word(lemma, "ADP", noun, "case"), noun)


def _restate(
    revision: Revision, deep: Skeleton, n: int, modal: int | None, by_row: dict[int, Word]
) -> bool:
    """Give a clause the verbs that its node asks for, unless it has them."""
    head, feats = by_row[deep.rows[n]], dict(parse_features(deep.nodes[n].feats))
    syntax, lemma = revision.syntax, deep.nodes[modal].lemma if modal else ""
    is_clause = "Tense" in feats or bool(modal) or not n
    if not verbs_of(revision.arcs, head, syntax) and is_clause:
        revision.put(new_word(syntax.tables.copulas[0], "AUX", head, "cop", "VerbForm=Fin"), head)
    with suppress(TreeError):
        clause = analyse(revision.arcs, head, syntax, ordered=False)
        wanted = _wanted(clause.verbal, feats, lemma)
        if wanted == clause.verbal and not modal:
            return False
        tense = feats.get("Tense", "Pres")
        wanted = wanted._replace(tense=tense, form="") if is_clause else wanted
        roles = {deep.nodes[d].relation: by_row.get(deep.rows[d]) for d in deep.dependents[n]}
        clause = _with_roles(revision, head, roles, wanted.passive) if "Voice" in feats else clause
        _say(revision, clause, wanted, feats.get("ClauseType") == "Int" and not n)
        if modal:
            layers = ("modal", "conditional", "future")
            by_row[deep.rows[modal]] = next(
                clause.verbs[x, 0] for x in layers if (x, 0) in clause.verbs
            )
        return True
    # No clause that the grammar understands: the words go in as they are.
    if feats.get("Polarity") == "Neg":
        revision.put(syntax.new_negation().top, head).head = head
    if modal:
        by_row[deep.rows[modal]] = revision.put(new_word(lemma, "AUX", head, "aux"), head)
    return True


def _wanted(guessed: Verbal, feats: dict[str, str], modal: str) -> Verbal:
    """What the network chose, but for what is stated."""
    negated = guessed.negated or feats.get("Polarity") == "Neg"
    wanted = guessed._replace(negated=negated, modal=modal or guessed.modal)
    if aspect := feats.get("Aspect", "").lower():
        wanted = wanted._replace(perfect="perf" in aspect, progressive="prog" in aspect)
    return wanted._replace(passive=feats["Voice"] == "Pass") if "Voice" in feats else wanted


def _with_roles(
    revision: Revision, head: Word, roles: dict[str, Word | None], passive: bool
) -> Clause:
    """The clause, once the doer and the thing have the roles of a voice."""
    syntax = revision.syntax
    active = ("nsubj", "Nom", ""), ("obj", "Acc", "")
    turned = ("obl:agent", syntax.agent_case, syntax.tables.agent), ("nsubj:pass", "Nom", "")
    for name, role in zip(("a1", "a2"), turned if passive else active, strict=True):
        if (word := roles.get(name)) and word.relation != role[0] and word.upos != "VERB":
            part = Part(word, old := revision.arcs.phrase(word))
            give_role(part, *role, syntax)
            revision.replace(old, part.words)
    clause = analyse(revision.arcs, head, syntax, ordered=False)
    clause.concord = agreed_concord(clause, syntax) or clause.concord
    return clause


def _say(revision: Revision, clause: Clause, wanted: Verbal, is_question: bool) -> None:
    syntax, was_negated = revision.syntax, clause.verbal.negated
    said, clause.verbal, clause.links = syntax.order(clause), wanted, {}
    if wanted.negated and not was_negated:
        syntax.negate(clause)
    if is_question and syntax.inverts and syntax.subject_part(clause):
        syntax.ask(clause)
    with revision.agreeing():
        say(revision, clause, said)


def _skeleton(words: list[Word], by_row: dict[int, Word], stated: int) -> Skeleton:
    """Added words get the rows after the `stated` ones."""
    rows = {word: row for row, word in by_row.items()}
    places = {word: place for place, word in enumerate(words)}
    nodes = [
        Node(
            w.relation,
            w.hint,
            w.form or w.lemma,
            w.upos,
            "",
            format_features(w.feats),
            bool(w.form),
        )
        for w in words
    ]
    heads = [places[word.head] if word.head else -1 for word in words]
    return arrange(nodes, heads, [rows.get(word, stated + place) for word, place in places.items()])
