"""Learning multiword tokens."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from treesay.modelfile import Part
from treesay.modelfile.tables import pack_table
from treesay.morphology.edits import Edit, fold, shared_start
from treesay.stages.wording.context import Context, Speech, Templates
from treesay.stages.wording.fusion import FUSION_PRIOR, Licences, licences, spelling_keys
from treesay.stages.wording.inflection import is_fixed
from treesay.training.wording.corpus import SpokenCorpus, is_storable
from treesay.training.wording.ranker import alike, fit
from treesay.trees.batch import Column

# A clitic is productive once it has joined so many different words in the same way.
_ENCLITIC_HOSTS, _PROCLITIC_HOSTS = 2, 8


def learn_fusions(
    corpus: SpokenCorpus,
    speech: Speech,
    context: Context,
    templates: Templates,
    rng: np.random.Generator,
) -> dict[str, Any]:
    tokens = [
        (first, [fold(form) for form in corpus.forms[first:end]], fold(token))
        for first, end, token in corpus.fusions
        if all(corpus.sound[first:end]) and is_storable(token)
    ]
    contents = {
        "licences": sorted(_licences(corpus, tokens)),
        **_spellings([(words, token) for _, words, token in tokens]),
    }
    joined = np.zeros(context.size, np.intp)
    for first, end, _ in corpus.fusions:
        joined[first : end - 1] = 1
    free = np.array(corpus.ranged) & ~speech.lexemes.map(is_fixed)
    rows = Licences(Part.of("wording", contents)).rows(speech, Column.of(corpus.forms), free)
    choices = alike(context.features(templates, rows), np.full(len(rows), FUSION_PRIOR))
    return contents | {"fusion-weights": fit(choices, joined[rows], rng)}


def _host_edit(host: str, token: str) -> Edit:
    kept = shared_start(host, token)
    return Edit("", "", host[kept:], token[kept:])


def _licences(corpus: SpokenCorpus, tokens: list[tuple[int, list[str], str]]) -> set[str]:
    found = set()
    hosts: dict[tuple[str, Edit | None], set[str]] = defaultdict(set)
    for first, words, token in tokens:
        for n in range(len(words) - 1):
            left, right = corpus.nodes[first + n].upos, corpus.nodes[first + n + 1].upos
            pair, enclitic, proclitic = licences(words[n], left, words[n + 1], right)
            found.add(pair)
            if n == 0 and (edit := _host_edit(words[0], token)).fits(words[0]):
                hosts[enclitic, edit].add(words[0])
            if token == "".join(words):
                hosts[proclitic, None].add(words[n + 1])
    for (licence, edit_used), seen in hosts.items():
        if len(seen) >= (_ENCLITIC_HOSTS if edit_used else _PROCLITIC_HOSTS):
            found.add(licence)
    return found


def _spellings(tokens: list[tuple[list[str], str]]) -> dict[str, Any]:
    counts: dict[str, Counter[Edit]] = defaultdict(Counter)
    for (words, token), count in Counter((tuple(w), token) for w, token in tokens).items():
        edit = _host_edit(words[0], token)
        exact, *endings = spelling_keys(words)
        counts[exact][edit] += count
        if edit.fits(words[0]):
            for key in endings:
                counts[key][edit] += 1
    numbers: dict[Edit, int] = {}
    table = {
        key: [(numbers.setdefault(edit, len(numbers)),) for edit, _ in found.most_common(3)]
        for key, found in counts.items()
        # One word does not make a rule for a long ending, since it may be a typo.
        if key[0] == "=" or found.total() > 1 or key.index("\t") <= 3
    }
    return {"fusion-edits": ["\t".join(edit) for edit in numbers], **pack_table("fusions", table)}
