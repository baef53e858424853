"""The middle field of German and Dutch: where it ends, its order, and the place of *nicht*."""

from treesay.grammar.arcs import Word, has_role, lemma_of, new_word
from treesay.grammar.clause import CLAUSAL, Clause, Part, leading, trailing
from treesay.grammar.syntax import Syntax
from treesay.trees.marks import CLOSER, OPENER, PAUSE, QUOTE, kind_of

_CORE = ("nsubj", "obj", "iobj", "expl", "predicate", "negation", "particle", "aux")
# These stand with the verbs that close a clause.
_CLOSING = ("xcomp", "particle", "aux", "conj", "punct")
_DASHES = ("--", "–", "—")


def end_of(parts: list[Part]) -> int:
    """Where, among what follows a verb in second place, its particle stands or would stand."""
    roles = [part.role for part in parts]
    if "particle" in roles:
        return roles.index("particle") + 1
    limit = leading(parts, lambda p: p.role not in ("conj", "parataxis") or not _is_clause(p))
    start = max((n + 1 for n, role in enumerate(roles[:limit]) if role in _CORE), default=0)
    return start + leading(parts[start:limit], lambda part: not is_extraposed(part))


def _is_clause(part: Part) -> bool:
    return part.top.upos in ("VERB", "AUX") or bool(part.below("cop") + part.below("nsubj"))


def is_extraposed(part: Part) -> bool:
    """Whether a part follows the closing verbs: a clause, or what a comma sets off."""
    first = part.words[0].lemma if part.words else ""
    if part.role == "punct":
        return kind_of(first) not in (QUOTE, CLOSER, OPENER)
    if part.role == "conj":
        return part.last or _is_clause(part)
    has_marker = part.role == "xcomp" and any(has_role(word, "mark") for word in part.words[-3:])
    is_set_off = kind_of(first) == PAUSE or first in ("-", *_DASHES)
    return part.last or part.role in CLAUSAL or has_marker or is_set_off


def cut_tail(part: Part) -> Part | None:
    """Cut off the clause or the remark that ends a phrase, which will follow the verbs."""
    depth = 0
    for place, word in enumerate(part.words):
        kind = kind_of(word.lemma)
        depth += (kind == OPENER) - (kind == CLOSER)
        is_pause = kind == PAUSE or word.lemma in _DASHES
        if is_pause and not depth and not _is_in_list(word) and part.top in part.words[:place]:
            tail = Part(word, part.words[place:], "other")
            del part.words[place:]
            return tail
    return None


def _is_in_list(comma: Word) -> bool:
    return comma.head is not None and has_role(comma.head, "conj") and comma.head.upos != "VERB"


def is_weak(part: Part, syntax: Syntax) -> bool:
    """Whether a part is a bare personal pronoun, which stands as early as it can."""
    is_pronoun = len(part.words) == 1 and syntax.pronouns.of(part.top) is not None
    return is_pronoun and part.role in ("nsubj", "obj", "iobj", "expl", "obl")


def place_of(part: Part, syntax: Syntax) -> int:
    """Pronouns come first, what is known before what is new, and what completes the verb last."""
    is_pronoun = is_weak(part, syntax)
    if part.is_subject or (part.role == "expl" and syntax.is_dummy_subject(part.top)):
        return 0 if is_pronoun or part.role == "expl" else 3
    if is_pronoun:
        return 2 if part.role == "iobj" or part.top.feats.get("Case") == "Dat" else 1
    if part.role == "obj" and not part.below("case"):
        return 7 if _is_indefinite(part, syntax) else 5
    if syntax.is_early(part) or syntax.precedes_negation(part):
        return 6
    return {"iobj": 4, "predicate": 9, "xcomp": 9, "particle": 9}.get(part.role, 8)


def _is_indefinite(part: Part, syntax: Syntax) -> bool:
    """Whether a noun phrase has the indefinite article or none."""
    if part.top.upos != "NOUN" or not part.words:
        return False
    earlier = part.words[: part.words.index(part.top)]
    has_owner = any(word.upos == "PROPN" or word.relation == "nmod:poss" for word in earlier)
    determiners = part.below("det") + part.below("nummod") + part.below("case")
    return not has_owner and all(lemma_of(w) in syntax.tables.indefinite for w in determiners)


def negate(clause: Clause, syntax: Syntax) -> None:
    """*Kein* for an indefinite noun; or else *nicht*, before what completes the verb."""
    middle, predicate = clause.middle, clause.part("predicate")
    for part in reversed(middle):
        is_core = part.role in ("obj", "predicate", "nsubj") and not part.below("conj")
        if is_core and _is_indefinite(part, syntax):
            _negate_noun(part, syntax)
            return
    if predicate and predicate in middle:
        end = middle.index(predicate)
    else:
        end = trailing(middle, lambda part: part.role in _CLOSING)
        # Of several phrases with a preposition, only the last is likely to belong to the verb.
        end -= bool(
            end and middle[end - 1].role in ("obl", "obj") and middle[end - 1].below("case")
        )
    start = trailing(middle[:end], lambda part: _follows_negation(part, syntax))
    is_last = all(part.role == "punct" for part in middle[start:])
    middle.insert(len(middle) if is_last else start, syntax.new_negation())


def _follows_negation(part: Part, syntax: Syntax) -> bool:
    is_adverb = part.role == "advmod" and not syntax.precedes_negation(part)
    is_quote = part.role == "punct" and kind_of(part.top.lemma) in (QUOTE, OPENER)
    is_adjective = part.top.upos == "ADJ" and len(part.words) < 3 and not part.below("det")
    return is_adverb or is_adjective or is_quote


def _negate_noun(part: Part, syntax: Syntax) -> None:
    part.words = [word for word in part.words if word not in part.below("det")]
    start = next(n for n, word in enumerate(part.words) if word not in part.below("advmod"))
    article = new_word(syntax.tables.negative_article, "DET", part.top, "det", "PronType=Neg")
    part.words.insert(start, article)
    for adjective in part.below("amod"):
        adjective.form = ""  # Its ending depends on the article.
