"""The reasons for each word's form."""

import math

from treesay.explain.records import FormChoice
from treesay.morphology.edits import fold
from treesay.morphology.tags import feature_set
from treesay.stages.built import BuiltReading
from treesay.stages.hypotheses import Reading
from treesay.stages.loading import Stages
from treesay.trees.batch import Batch


def explain_forms(reading: Reading, stages: Stages) -> tuple[FormChoice, ...]:
    """A choice for each word, as spoken."""
    skeleton, phrasing = reading.skeleton, reading.phrasing
    (chances,) = stages.word.chances(
        Batch([skeleton]), [reading.order], phrasing.style, [reading.settled]
    )
    is_built = isinstance(reading, BuiltReading)
    tags = stages.word.tags(skeleton)
    choices = []
    for id, node in enumerate(reading.order, start=1):
        ranked = sorted(chances[node].items(), key=lambda item: -item[1])
        spoken = fold(phrasing.forms[node])
        others = (
            [item for item in ranked if item[0] != spoken]
            if len(ranked) > 1 and not is_built
            else []
        )
        stated, used = feature_set(skeleton.nodes[node].feats), feature_set(tags[node].feats)
        is_settled = reading.settled and skeleton.rows[node] in reading.settled.forms
        if is_settled or is_built or phrasing.origins[node] == "given":
            used = stated
        choices.append(
            FormChoice(
                word=id,
                origin=phrasing.origins[node],
                probability=math.exp(phrasing.scores[node]),
                runner_up=others[0][0] if others else None,
                runner_up_probability=math.exp(others[0][1]) if others else None,
                assumed=tuple(sorted(used - stated)),
                ignored=tuple(sorted(stated - used)),
            )
        )
    return tuple(choices)
