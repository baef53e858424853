"""Where a changed clause's verbs and negation stand, among words that keep their order."""

from treesay.syntax import has
from treesay.trees.changes.group import VerbGroup
from treesay.trees.changes.rows import has_role, is_finite
from treesay.trees.marks import CLOSER, QUOTE, kind_of
from treesay.trees.word import Word

_CLAUSES = ("advcl", "ccomp", "conj", "csubj", "parataxis", "punct")


def place_verbs(group: VerbGroup, old: list[Word], stative: bool) -> None:
    """The first verb has a place of its own, and each other stands before the next."""
    rows, first, verbs = group.rows, group.verbs[0], group.rows.syntax.verbs
    # Where "do" is needed, a main verb never stands in the first verb's place.
    is_low, was_low = (
        bool(verbs.support) and not stative and len(g) == 1 for g in (group.verbs, old)
    )
    if first is not old[0] and not is_low:
        start = old[0]
        if was_low and first.lemma != verbs.support:
            start = rows.first_of_run(start, lambda word: _is_early(group, word))
        rows.put(first, start)
        if old[0] in group.verbs and not was_low:
            _move_back(group, old[0])
    for word, after in reversed(list(zip(group.verbs[1:], group.verbs[2:], strict=False))):
        if word not in old:
            rows.put(word, after, after=verbs.final_verbs)


def _move_back(group: VerbGroup, verb: Word) -> None:
    """Move a verb that is no longer the first past what follows a first verb."""
    rows, table = group.rows, group.rows.syntax.clauses
    negatives = f"{table.negation[1]} {table.negatives}"

    def follows(word: Word) -> bool:
        is_negative = word in group.negation() or has(negatives, word.lemma)
        return is_negative or _is_early(group, word) or _is_late_subject(group, word)

    if rows.syntax.verbs.final_verbs:
        rows.put(verb, _clause_end(group), after=True)
        follows_first = rows.words[rows.words.index(verb) - 1] is group.verbs[0]
        if _clause_end(group) is verb and follows_first and _is_subordinate(group):
            rows.put(verb, group.verbs[0])
    else:
        rows.put(verb, rows.last_of_run(verb, follows), after=True)


def _is_subordinate(group: VerbGroup) -> bool:
    return bool(group.rows.below(group.head, "mark")) or has_role(group.head, "acl")


def _clause_end(group: VerbGroup) -> Word:
    """The last word of a clause, other clauses aside, or the mark that closes its phrase."""
    rows = group.rows
    tops = [word for word in rows.below(group.head) if not has_role(word, *_CLAUSES)]
    late = [
        w
        for top in tops
        for part in rows.phrase(top)
        if has_role(part, "acl")
        for w in rows.phrase(part)
    ]
    own = [w for top in tops for w in rows.phrase(top) if w not in late]
    last = max([group.head, *(w for w in own if w.upos != "PUNCT")], key=rows.words.index)
    return rows.last_of_run(last, lambda w: w in own and kind_of(w.lemma) in (QUOTE, CLOSER))


def _is_early(group: VerbGroup, word: Word) -> bool:
    return word.head is group.head and has(group.rows.syntax.clauses.early_adverbs, word.lemma)


def _is_late_subject(group: VerbGroup, word: Word) -> bool:
    """A subject that follows its verb: "did he not", "n'est-il pas"."""
    is_joined = word.upos == "PRON" and (word.form.startswith("-") or word is group.subject)
    return is_joined or (group.is_inverted and word in group.subject_words())


def negate(group: VerbGroup, finite: bool) -> None:
    rows, first, table = group.rows, group.verbs[0], group.rows.syntax.clauses

    def is_proclitic(word: Word) -> bool:
        is_listed = has(table.clitics, word.form or word.lemma) or word.form.endswith(("'", "’"))
        is_object = word.upos == "PRON" and is_listed and not has_role(word, "nsubj", "expl:subj")
        return is_object or (not finite and word.lemma == table.infinitive_link)

    start = rows.first_of_run(first, is_proclitic)
    for lemma, is_after in zip(table.negation, (False, finite), strict=True):
        if not lemma:
            continue
        word = rows.new(lemma, table.negation_upos, group.head, "advmod")
        word.feats = {"Polarity": "Neg"}
        if rows.syntax.verbs.final_verbs:
            _put_late(group, word)
        elif is_after:
            rows.put(
                word, rows.last_of_run(first, lambda w: _is_late_subject(group, w)), after=True
            )
        else:
            rows.put(word, start)


def _put_late(group: VerbGroup, word: Word) -> None:
    """Before the words that close the clause, or else at its end."""
    closing, end = _closing(group), _clause_end(group)
    if end in closing:
        group.rows.put(word, group.rows.first_of_run(end, closing.__contains__))
    else:
        group.rows.put(word, end, after=True)


def _closing(group: VerbGroup) -> set[Word]:
    """The late verbs, a particle, the predicate, and phrases with a preposition."""
    rows, heads = group.rows, [group.head]
    for head in heads:
        heads += [word for word in rows.below(head, "xcomp") if not rows.below(word, "mark")]
    parts = [
        word
        for head in heads
        for word in rows.below(head)
        if has_role(word, "compound:prt")
        or (has_role(word, "det", "amod", "case") and head.upos != "VERB")
        or (has_role(word, "obl") and rows.below(word, "case") and word.upos != "PRON")
    ]
    closing = {*heads, *group.verbs, *(word for part in parts for word in rows.phrase(part))}
    is_second = is_finite(group.verbs[0]) and not _is_subordinate(group)
    return closing - {group.verbs[0]} if is_second else closing


def invert(group: VerbGroup, question: bool) -> None:
    """Move the first verb, with its *n't*, to before the subject or back."""
    rows, subject = group.rows, group.subject_words()
    clitics = [w for w in group.negation() if rows.language.is_clitic(w.form.lower())]
    for word in [group.verbs[0], *clitics][:: 1 if question else -1]:
        rows.put(word, subject[0 if question else -1], after=not question)


def mark_question(group: VerbGroup, question: bool) -> None:
    rows, table, head = group.rows, group.rows.syntax.clauses, group.head
    marks = [word for word in rows.below(head, "punct") if word.lemma in (".", "?", "!")]
    mark = (
        marks[-1] if marks else rows.put(rows.new("", "PUNCT", head, "punct"), rows.words[-1], True)
    )
    was_question, mark.lemma = mark.lemma == "?", "?" if question else "."
    opening, start = table.opening_marks.get("?") or table.question_marker, rows.words[0]
    upos, relation = ("PUNCT", "punct") if table.opening_marks else ("PART", "mark")
    for lemma in opening.split():
        if question and not was_question:
            rows.put(rows.new(lemma, upos, head, relation), start)
        elif not question:
            for word in [w for w in rows.below(head, relation) if w.lemma == lemma]:
                rows.drop(word)
