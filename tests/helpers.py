"""Made-up trees for tests: a toy English treebank, and random trees of any shape."""

import re
from itertools import count, pairwise
from random import Random

import treesay
from treesay import Tree, Word
from treesay.trees.hints import derive_hints
from treesay.trees.tree import Fusion

NOUNS = {"otter": "otters", "gull": "gulls", "ferry": "ferries", "tram": "trams", "eel": "eels"}
NOUNS |= {"pebble": "pebbles", "child": "children", "anchor": "anchors", "net": "nets"}
# The third person singular, and the past.
VERBS = {"carry": ("carries", "carried"), "see": ("sees", "saw"), "mend": ("mends", "mended")}
VERBS |= {"arrive": ("arrives", "arrived"), "circle": ("circles", "circled")}
ADJECTIVES = ["old", "small", "quiet", "eager"]
NAMES = ["Mira", "Stone", "Tarn", "Vale"]
RELATIONS = ["nsubj", "obj", "obl", "det", "amod", "case", "advmod", "conj", "cc", "punct", "flat"]


def toy_tree(random):
    """An ordered tree with forms, such as "The old otters carried a net near Mira Stone."."""
    words, fusions = _clause(random)
    verb = next(word for word in words if word.head is None)
    if random.random() < 0.15:
        second, more = _clause(random)
        top = next(word for word in second if word.head is None)
        top.head, top.relation = verb, "conj"
        words += [_word(",", "PUNCT", ",", top, "punct"), _word("and", "CCONJ", "CC", top, "cc")]
        words, fusions = words + second, fusions + more
    words.append(_word(".", "PUNCT", ".", verb, "punct"))
    for word, following in pairwise(words):
        if word.lemma == "a" and following.form[0] in "aeiou":
            word.form = "an"
        if following.upos == "PUNCT":
            word.misc = "SpaceAfter=No"
    words[0].form = words[0].form.capitalize()
    tree = Tree(words=words, fusions=fusions, ordered=True)
    derive_hints(tree)
    return tree


def _word(lemma, upos, xpos, head, relation, form=None, **feats):
    tags = {"upos": upos, "xpos": xpos, "feats": feats}
    return Word(lemma=lemma, form=form or lemma, head=head, relation=relation, **tags)


def _clause(random):
    lemma = random.choice(list(VERBS))
    verb = _word(lemma, "VERB", "VB", None, "root", VerbForm="Inf")
    words, number = _noun_phrase(random, verb, "nsubj")
    fusions = []
    draw = random.random()
    if draw < 0.15:
        can = _word("can", "AUX", "MD", verb, "aux", "ca", VerbForm="Fin")
        negation = _word("not", "PART", "RB", verb, "advmod", "n't", Polarity="Neg")
        words += [can, negation]
        fusions.append(Fusion("can't", (can, negation)))
    elif draw < 0.6:
        verb.form, verb.xpos = VERBS[lemma][1], "VBD"
        verb.feats = {"Mood": "Ind", "Tense": "Past", "VerbForm": "Fin"}
    else:
        verb.form, verb.xpos = (VERBS[lemma][0], "VBZ") if number == "Sing" else (lemma, "VBP")
        verb.feats = {"Mood": "Ind", "Number": number, "Tense": "Pres", "VerbForm": "Fin"}
    words.append(verb)
    if lemma not in ("arrive", "circle"):
        words += _noun_phrase(random, verb, "obj")[0]
    if random.random() < 0.3:
        words += _noun_phrase(random, verb, "obl")[0]
    return words, fusions


def _noun_phrase(random, head, relation):
    if random.random() < 0.1:
        first, second = random.sample(NAMES, 2)
        noun = _word(first, "PROPN", "NNP", head, relation, Number="Sing")
        words = [noun, _word(second, "PROPN", "NNP", noun, "flat", Number="Sing")]
    else:
        lemma = random.choice(list(NOUNS))
        if random.random() < 0.5:
            noun = _word(lemma, "NOUN", "NNS", head, relation, NOUNS[lemma], Number="Plur")
            article = random.choice(["the", None])
        else:
            noun = _word(lemma, "NOUN", "NN", head, relation, Number="Sing")
            article = random.choice(["the", "a"])
        words = [noun]
        if random.random() < 0.3:
            words.insert(
                0, _word(random.choice(ADJECTIVES), "ADJ", "JJ", noun, "amod", Degree="Pos")
            )
        if article:
            feats = {"Definite": "Def" if article == "the" else "Ind", "PronType": "Art"}
            words.insert(0, _word(article, "DET", "DT", noun, "det", **feats))
    if relation == "obl":
        words.insert(0, _word(random.choice(["near", "with"]), "ADP", "IN", noun, "case"))
    return words, noun.feats["Number"]


def random_tree(random: Random, size=None):
    """A tree of any shape, with hints, repeated words, and words and labels that no model saw."""
    vocabulary = [(noun, "NOUN", "Number=Plur") for noun in ("otter", "net", "zyzzyva")]
    vocabulary += [(verb, "VERB", "Tense=Past|VerbForm=Fin") for verb in ("carry", "see")]
    vocabulary += [("the", "DET", ""), ("a", "DET", ""), ("old", "ADJ", ""), ("near", "ADP", "")]
    vocabulary += [("can", "AUX", ""), ("not", "PART", ""), (",", "PUNCT", ""), ('"', "PUNCT", "")]
    vocabulary += [("Mira", "PROPN", ""), ("10 000", "NUM", ""), ("水", "X", "Odd=Yes")]
    tree = Tree()
    tree.add(*random.choice(vocabulary))
    reach = random.choice([1, 2, 5, 1000])  # From one wide head to a bushy tree.
    for _ in range((size or random.randint(1, 16)) - 1):
        head = random.choice(tree.words[:reach])
        tree.add(*random.choice(vocabulary), head=head, relation=random.choice([*RELATIONS, "odd"]))
    random.shuffle(tree.words)
    if random.random() < 0.8:
        derive_hints(tree, set(random.sample(RELATIONS, 5)))
    random.shuffle(tree.words)
    return tree


def table(text):
    """Trees from rows of lemma, UPOS, features, head and relation. A blank line ends each."""
    blocks = [block.split("\n") for block in re.split(r"\n\s*\n", text.strip())]
    return "".join("".join(map(_row, count(1), block)) + "\n" for block in blocks)


def _row(number, line):
    lemma, upos, feats, head, relation = line.split()
    return "\t".join([str(number), "_", lemma, upos, "_", feats, head, relation, "_", "_\n"])


def obeys_hints(tree, sentence):
    """Whether each head and its hinted dependents are spoken in the order of their hints."""
    places = {tree.words[w.source]: w.id for w in sentence.words if w.source is not None}
    for head in places:
        chain = [(0, places[head])] + [
            (w.hint, places[w]) for w in places if w.head is head and w.hint
        ]
        if any(a[1] > b[1] for a, b in pairwise(sorted(chain))):
            return False
    return True


def utterances(model):
    """What each engine of a fixture model says of the trees beside it: engine, texts and scores."""
    trees = list(treesay.read(model.with_suffix(".conllu")))
    for engine in treesay.load(model).info["engines"]:
        for best in treesay.load(model, engine=engine).realize_all(trees, n_best=2):
            ranked = [best, *best.alternatives]
            yield [engine, [s.text for s in ranked], [round(s.score, 4) for s in ranked]]
