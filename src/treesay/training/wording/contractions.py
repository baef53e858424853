"""Learning which words contract, and when writers choose to."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from treesay.language import Language
from treesay.modelfile.hashing import Codes
from treesay.morphology.edits import fold, with_capitals
from treesay.morphology.tags import OPEN_CLASSES, Cell
from treesay.stages.wording.context import Speech
from treesay.stages.wording.contractions import Contractions
from treesay.training.wording.corpus import SpokenCorpus
from treesay.training.wording.ranker import alike, fit
from treesay.trees.batch import Column, Indices
from treesay.trees.marks import WORD, kind_of

_CLITIC = re.compile(r"\w?['’][^\W\d]{1,2}")
# A full form has this share of its cell's uses, or the clitic is all that there is.
_FULL_SHARE = 0.1
# A host is kept if it took the clitic so often. A content word needs more.
_FUNCTION_HOST, _CONTENT_HOST = 2, 15
# A clitic may end a clause if it does so in this share of its uses.
_FINAL_SHARE = 0.005


def spell_out(corpus: SpokenCorpus) -> SpokenCorpus:
    """The corpus with every contraction written in full."""
    uses: dict[tuple[str, Cell], Counter[str]] = defaultdict(Counter)
    keys = [
        (fold(node.lemma), tag.cell) for node, tag in zip(corpus.nodes, corpus.tags, strict=True)
    ]
    clitics = [row for row, form in enumerate(corpus.forms) if row and _CLITIC.fullmatch(form)]
    bound = {*clitics, *(row - 1 for row in clitics)}
    for row, (key, form) in enumerate(zip(keys, corpus.forms, strict=True)):
        uses[key]["" if row in bound else fold(form)] += corpus.sound[row]

    def full_form(row: int) -> str | None:
        free = (form for form, n in uses[keys[row]].most_common(2) if form)
        form = next(free, "")
        return (
            form if form and uses[keys[row]][form] > _FULL_SHARE * uses[keys[row]].total() else None
        )

    forms = list(corpus.forms)
    for row in clitics:
        if full := full_form(row):
            forms[row] = full
            if corpus.nodes[row - 1].upos == "AUX" and (host := full_form(row - 1)):
                forms[row - 1] = with_capitals(host, forms[row - 1])
    return replace(corpus, forms=forms)


def find_contractions(corpus: SpokenCorpus) -> list[dict[str, Any]]:
    """The entries of a language's table, as the treebank shows them."""
    full, forms = spell_out(corpus).forms, [fold(form) for form in corpus.forms]
    rows: dict[str, list[int]] = defaultdict(list)
    for row, form in enumerate(forms):
        if _CLITIC.fullmatch(form) and fold(full[row]) != form:
            rows[fold(full[row])].append(row)
    table = []
    for word, own in sorted(rows.items()):
        clitic = Counter(forms[row] for row in own).most_common(1)[0][0]
        hosts: Counter[tuple[str, str]] = Counter()
        for row in own:
            is_content = corpus.nodes[row - 1].upos in OPEN_CLASSES[:4]
            worth = _FUNCTION_HOST if is_content else _CONTENT_HOST
            hosts[fold(full[row - 1]), forms[row - 1]] += worth
        kept = {
            host: host if host == short else f"{host}:{short}"
            for (host, short), worth in reversed(hosts.most_common())
            if worth >= _FUNCTION_HOST * _CONTENT_HOST and host.isalpha()
        }
        ends = sum(kind_of("".join(forms[row + 1 : row + 2])) != WORD for row in own)
        entry = {"full": word, "clitic": clitic, "hosts": " ".join(sorted(kept.values()))}
        if kept:
            table.append(entry | {"final": ends > max(1, _FINAL_SHARE * len(own))})
    return table


def learn_contracting(
    corpus: SpokenCorpus,
    full: SpokenCorpus,
    speech: Speech,
    features: Callable[[Indices], Codes],
    language: Language,
    rng: np.random.Generator,
) -> Any:
    """The weights that choose between the full words and the short ones."""
    free = np.ones(len(full.forms), np.bool_)
    sites = Contractions(language.contractions).sites(speech, Column.of(full.forms), free)
    rows = [site.row for site in sites if not site.required]
    made = [int(corpus.forms[row] != full.forms[row]) for row in rows]
    return fit(alike(features(np.array(rows, np.intp)), np.zeros(len(rows))), made, rng, 0.07, 0.3)
