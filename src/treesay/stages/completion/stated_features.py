"""What a deep tree states that the network never learnt: polarity, voice, a named word.

The network completes the tree without those, and rules then put them in.
"""

from collections import Counter
from collections.abc import Sequence

from treesay.language import Language
from treesay.syntax import Syntax, has
from treesay.trees.changes.clauses import give_roles, links_for, regroup
from treesay.trees.changes.group import VerbGroup
from treesay.trees.changes.rows import Rows, has_role
from treesay.trees.features import format_features, parse_features
from treesay.trees.skeleton import Node, Skeleton, arrange
from treesay.trees.verbs import Verbal, stated_verbal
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
    is_whole = node.upos == "ADP" and not has(syntax.nouns.half_prepositions, node.lemma)
    return is_link and is_whole and head.upos in _NOMINAL and not head.is_silent


def _is_modal(node: Node, head: Node, syntax: Syntax) -> bool:
    verbs = syntax.verbs
    is_modal = node.lemma in (*verbs.modals, *verbs.moods.values(), verbs.future)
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


def obeyed(deep: Skeleton, shallow: Skeleton, language: Language) -> Skeleton:
    """A completion of the `withheld` tree, with all that the deep one states."""
    assert language.syntax
    named = _named(deep, language.syntax)
    verbs = [n for n, node in enumerate(deep.nodes) if _states_more(deep, n, named)]
    if not named and not verbs:
        return shallow
    words = _words(shallow)
    by_row = dict(zip(shallow.rows, words, strict=True))
    rows, changed = Rows(words, language), bool(named)
    rows.protected.update(word for row, word in by_row.items() if row < len(deep))
    for n in verbs:
        changed |= _restate(rows, deep, n, named, by_row)
    for n in [n for n in named if deep.nodes[n].upos == "ADP"]:
        noun = by_row[deep.rows[deep.heads[n]]]
        by_row[deep.rows[n]] = _with_preposition(rows, noun, deep.nodes[n].lemma)
    return _skeleton(words, by_row, len(deep)) if changed else shallow


def _states_more(deep: Skeleton, n: int, named: Sequence[int]) -> bool:
    node = deep.nodes[n]
    has_modal = any(deep.heads[m] == n and deep.nodes[m].upos != "ADP" for m in named)
    is_stated = any(name in node.feats for name in ("Polarity=Neg", "Voice=", "Aspect="))
    return node.upos in _PREDICATES and (has_modal or is_stated)


def _with_preposition(rows: Rows, noun: Word, lemma: str) -> Word:
    """The named preposition takes the place of a guessed one."""
    for old in rows.below(noun, "case"):
        rows.drop_phrase(old)
    if noun.head and not has_role(noun, "obl", "nmod", "conj"):
        noun.relation, noun.hint = "nmod" if noun.head.upos in _NOMINAL else "obl", 0
    if noun.relation != "obl:agent":
        noun.relation = noun.relation.partition(":")[0]
    noun.feats |= {"Case": "Acc"} if noun.feats.get("Case") == "Nom" else {}
    rows.protected.add(word := rows.put(rows.new(lemma, "ADP", noun, "case"), noun))
    return word


def _restate(
    rows: Rows, deep: Skeleton, n: int, named: Sequence[int], by_row: dict[int, Word]
) -> bool:
    """Give a clause the verbs that its node asks for, unless it has them."""
    head, feats = by_row[deep.rows[n]], dict(parse_features(deep.nodes[n].feats))
    modal = next((m for m in named if deep.heads[m] == n and deep.nodes[m].upos != "ADP"), None)
    is_clause = "Tense" in feats or modal or not n
    if not VerbGroup(rows, head).verbs and not is_clause:
        if is_negated := feats.get("Polarity") == "Neg":
            negation = rows.syntax.clauses.negation
            rows.put(rows.new(negation[1] or negation[0], "PART", head, "advmod"), head)
        return is_negated
    if not VerbGroup(rows, head).verbs:
        copula = rows.put(rows.new(rows.syntax.verbs.copulas.split()[0], "AUX", head, "cop"), head)
        copula.feats = {"VerbForm": "Fin"}
    group = VerbGroup(rows, head)
    old = group.verbal()
    new = _wanted(old, feats, deep.nodes[modal].lemma if modal else "")
    if new == old and not modal:
        return False
    if is_clause:
        new = new._replace(tense=feats.get("Tense", "Pres"), nonfinite="")
    if "Voice" in feats:
        roles = {deep.nodes[d].relation: by_row.get(deep.rows[d]) for d in deep.dependents[n]}
        give_roles(rows, roles.get("a1"), roles.get("a2"), new.passive)
        group = VerbGroup(rows, head)
    new = new._replace(inverted=feats.get("ClauseType") == "Int" and not _asks(rows, group))
    links = links_for(group, new, rows.syntax.verbs, turned=True)
    regroup(group, new, links, [])
    if modal:
        pairs = zip(group.verbs, links, strict=True)
        word = next(
            w for w, link in pairs if link.is_modal and w.lemma != rows.syntax.verbs.support
        )
        by_row[deep.rows[modal]] = word
    return True


def _wanted(guessed: Verbal, feats: dict[str, str], modal: str) -> Verbal:
    """What the network chose, but for what is stated."""
    stated = stated_verbal(feats, modal)
    wanted = guessed._replace(
        negated=guessed.negated or stated.negated, modal=modal or guessed.modal
    )
    if "Aspect" in feats:
        wanted = wanted._replace(perfect=stated.perfect, progressive=stated.progressive)
    return wanted._replace(passive=stated.passive) if "Voice" in feats else wanted


def _asks(rows: Rows, group: VerbGroup) -> bool:
    return any(word.feats.get("PronType") == "Int" for word in group.subject_words())


def _words(skeleton: Skeleton) -> list[Word]:
    words = [
        Word(lemma=n.lemma, upos=n.upos, relation=n.relation, hint=n.hint) for n in skeleton.nodes
    ]
    for word, node in zip(words, skeleton.nodes, strict=True):
        word.feats, word.form = dict(parse_features(node.feats)), node.lemma * node.verbatim
    for word, head in zip(words[1:], skeleton.heads[1:], strict=True):
        word.head = words[head]
    return words


def _skeleton(words: list[Word], by_row: dict[int, Word], stated: int) -> Skeleton:
    """Added words get the rows after the `stated` ones."""
    rows = {word: row for row, word in by_row.items() if row < stated}
    places = {word: place for place, word in enumerate(words)}
    nodes = [
        Node(w.relation, w.hint, w.lemma, w.upos, "", format_features(w.feats), bool(w.form))
        for w in words
    ]
    heads = [places[word.head] if word.head else -1 for word in words]
    return arrange(nodes, heads, [rows.get(word, stated + place) for word, place in places.items()])
