"""How closely treesay's BERTScore agrees with the `bert-score` package on a real model.

    pip install bert-score
    python benchmarks/bertscore_agreement.py OUTPUT REFERENCE --model NAME

Exits 1 if any sentence's F1 differs by more than 0.001.
"""

import argparse
import sys
from random import Random

import bert_score
import numpy as np

from treesay.evaluation.bertscore import BertScorer
from treesay.evaluation.corpus import read_outputs, read_reference

TOLERANCE = 0.001


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("output")
    parser.add_argument("reference")
    parser.add_argument("--model", action="append", required=True, help="repeatable")
    parser.add_argument("--sentences", type=int, default=50)
    arguments = parser.parse_args()

    reference = read_reference(arguments.reference)
    (output,) = read_outputs([arguments.output], reference)
    # Identical sentences score 1 in any implementation, so they would prove nothing.
    pairs = [(a, b) for a, b in zip(output.tokens, reference.tokens, strict=True) if a and a != b]
    sample = Random(0).sample(pairs, min(arguments.sentences, len(pairs)))
    said, wanted = map(list, zip(*sample, strict=True))

    worst = 0.0
    for model in arguments.model:
        scorer = BertScorer(model)
        ours = scorer.score([said], wanted)[0]
        lowered = ([text.lower() for text in texts] for texts in (said, wanted))
        _, _, theirs = bert_score.score(
            *lowered, model_type=model, num_layers=scorer.layer, batch_size=8
        )
        gap = np.abs(ours - theirs.numpy()).max()
        worst = max(worst, gap)
        print(scorer.signature)
        print(
            f"  {len(sample)} sentences: ours {ours.mean():.6f}, theirs {theirs.mean():.6f}; "
            f"widest gap on one sentence {gap:.1e}"
        )
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
