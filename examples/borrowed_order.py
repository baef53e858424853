"""One language's words in another's order: Japanese, Irish and Turkish as English would say them.

    python examples/borrowed_order.py [TREEBANK [MODEL]]

The model, by default the bundled English one, gives the order. The treebank gives the forms.
"""

import sys
import warnings
from pathlib import Path

import treesay

treebank = sys.argv[1] if len(sys.argv) > 1 else Path(__file__).with_name("foreign.conllu")
realizer = treesay.load(sys.argv[2] if len(sys.argv) > 2 else None)
# Words and features that the model never saw are the whole point here.
warnings.simplefilter("ignore", treesay.TreeWarning)

for tree in treesay.read(treebank):
    forms = [word.form for word in tree]
    sentence = realizer.realize(tree)
    print(*forms, "->", *[forms[word.source] for word in sentence.words])
