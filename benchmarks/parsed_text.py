"""The bundled model on raw text that spaCy's English pipeline, en_core_web_sm, has parsed.

    python benchmarks/parsed_text.py [-m MODEL]

The text is that of treebanks, sentence by sentence; their trees are not used. BLEU is over spaCy's
tokens. Punctuation is impossible if a comma opens the sentence, or stands before a comma or a stop.
The conversion of spaCy's labels was developed on GUM dev, ParTUT train and EWT dev.
"""

import argparse
import re
import warnings

import spacy
from common import data_folder, print_header, print_row

import treesay
from treesay.evaluation.metrics import corpus_scores, tidy
from treesay.trees.tree import written_text

# A name, a treebank, and what the sent_id of each sentence taken from it holds.
TEXTS = [
    ("ParTUT 2.3 test", "ud-2.3/en_partut-ud-test.conllu.gz", ""),
    ("LinES 2.3 test", "ud-2.3/en_lines-ud-test.conllu.gz", ""),
    ("GUM 2.16 dev, news", "ud-current/en/en_gum-dev.conllu.xz", "_news_"),
]


def measure(realizer, nlp, path, genre):
    texts = [written_text(t) for t in treesay.read(data_folder() / path) if genre in t.sent_id]
    trees = list(treesay.trees_from(nlp.pipe(texts)))
    sentences = list(realizer.realize_all(trees))
    outputs = [sentence.format("words") for sentence in sentences]
    bleu = corpus_scores(outputs, [" ".join(tree.tokens()) for tree in trees])["bleu"]
    pairs = zip(sentences, trees, strict=True)
    exact = sum(tidy(sentence.text) == tidy(written_text(tree)) for sentence, tree in pairs)
    impossible = sum(bool(re.search(r"^,|, [,.]", output)) for output in outputs)
    return f"{len(trees):,}", f"{bleu:.2f}", f"{100 * exact / len(trees):.1f}", impossible


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("-m", "--model")
    realizer = treesay.load(parser.parse_args().model)
    warnings.simplefilter("ignore", treesay.TreeWarning)
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    print_header("Text", "Sentences", "BLEU", "Exact text, %", "Impossible punctuation")
    for name, *source in TEXTS:
        print_row(name, *measure(realizer, nlp, *source))


if __name__ == "__main__":
    main()
