"""From a treebank to a benchmark of minimal pairs, and a small language model's score on it.

    pip install ".[lm]"
    python examples/minimal_pairs.py TREEBANK.conllu pairs.jsonl [-m CODE] [--lm NAME]

A language model gets a pair right if it finds the grammatical sentence the likelier of the two.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

import treesay

parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
parser.add_argument("treebank")
parser.add_argument("benchmark", type=Path)
parser.add_argument("-m", "--model", default="en")
parser.add_argument("--lm", default="distilbert/distilgpt2")
given = parser.parse_args()

pairs = list(treesay.load(given.model).pairs(treesay.read(given.treebank)))
lines = (json.dumps(pair.to_dict(), ensure_ascii=False) + "\n" for pair in pairs)
given.benchmark.write_text("".join(lines), encoding="utf-8")

tokenizer = AutoTokenizer.from_pretrained(given.lm)
network = AutoModelForCausalLM.from_pretrained(given.lm).eval()


@torch.no_grad()
def log_probability(sentence):
    tokens = tokenizer.encode(sentence, add_special_tokens=False)
    ids = torch.tensor([[tokenizer.bos_token_id, *tokens]])
    return -network(ids, labels=ids).loss.item() * len(tokens)


results = defaultdict(list)
for pair in pairs:
    is_right = log_probability(pair.sentence_good) > log_probability(pair.sentence_bad)
    results[pair.violation + ", past an attractor" * bool(pair.attractors)].append(is_right)
for kind, own in sorted(results.items()):
    print(f"{kind}: {mean(own):.0%} of {len(own)}")
