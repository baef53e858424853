"""Parse raw English text into silver trees: python parse_text.py TEXT... > silver.conllu

Each line of a text is a paragraph. The rows keep spaCy's labels, which treesay turns into UD's as
it reads them.
"""

import fileinput

import spacy


def rows(sentence):
    for word in sentence:
        head = 0 if word.head == word else word.head.i - sentence.start + 1
        tags = word.lemma_, word.pos_, word.tag_, str(word.morph) or "_"
        space = "_" if word.whitespace_ else "SpaceAfter=No"
        yield word.i - sentence.start + 1, word.text, *tags, head, word.dep_, "_", space


nlp = spacy.load("en_core_web_sm", exclude=["ner"])
with fileinput.input(encoding="utf-8") as lines:
    for paragraph in nlp.pipe(" ".join(line.split()) for line in lines if line.strip()):
        for sentence in paragraph.sents:
            print(*("\t".join(map(str, row)) for row in rows(sentence)), "", sep="\n")
