"""`treesay demo`."""

from treesay.cli import options
from treesay.realizer import load
from treesay.trees.reader import parse
from treesay.trees.tree import Tree, Word

# The shared task's layout: lemmas in no order, and no forms.
_TREE = """\
1 pebble _ NOUN  _ Number=Plur                      4 obj    _ _
2 the    _ DET   _ Definite=Def|PronType=Art        8 det    _ _
3 .      _ PUNCT _ lin=+1                           4 punct  _ _
4 carry  _ VERB  _ Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin 0 root _ _
5 a      _ DET   _ Definite=Ind|PronType=Art        7 det    _ _
6 to     _ ADP   _ _                                8 case   _ _
7 otter  _ NOUN  _ Number=Sing                      4 nsubj  _ _
8 river  _ NOUN  _ Number=Sing                      4 obl    _ _
"""


def demo(engine: options.Engine = None) -> None:
    """Show what treesay does, with the bundled English model."""
    realizer = load(engine=engine and str(engine))
    (tree,) = parse(_TREE)
    print("A tree holds lemmas, features and relations, but no order and no word forms:\n")
    _draw(tree, tree.root)
    sentence = realizer.realize(tree, n_best=3)
    print(f"\nThe {realizer.engine} engine says, with its confidence and two runners-up:\n")
    for reading in (sentence, *sentence.alternatives):
        print(f"  {reading.confidence:6.1%}  {reading.text}")

    print("\nEdit the tree, and the sentence follows:\n")
    tree.root.feats["Tense"] = "Past"
    print(f"  {'Tense=Past':<17}{realizer.realize(tree)}")
    tree.add("young", "ADJ", "Degree=Pos", head=tree.find("otter"), relation="amod")
    print(f"  {'add young':<17}{realizer.realize(tree)}")
    tree.find("pebble").lemma = "knife"
    print(f"  {'pebble -> knife':<17}{realizer.realize(tree)}")
    print("\nNow try your own trees: treesay realize FILE.conllu")


def _draw(tree: Tree, word: Word, lead: str = "  ", indent: str = "  ") -> None:
    features = "|".join(f"{name}={value}" for name, value in word.feats.items())
    label = f"{lead}{word.relation} {word.lemma}"
    print(f"{label:<20}{word.upos:<6}{features}".rstrip())
    dependents = tree.dependents(word)
    for dependent in dependents:
        branch, below = ("└─ ", "   ") if dependent is dependents[-1] else ("├─ ", "│  ")
        _draw(tree, dependent, indent + branch, indent + below)
