"""Chinese treebanks, in either script."""

from treesay.files import read_lines


def treebank(path, simplify=False):
    """GSD gives 認為 the lemma 為. A model that learnt that would put in words of its own."""
    from opencc import OpenCC

    convert = OpenCC("t2s").convert if simplify else str
    for row in read_lines(path):
        cells = convert(row.rstrip("\n")).split("\t")
        if len(cells) == 10 and not ("Number=Plur" in cells[5] or "Polarity=Neg" in cells[5]):
            cells[2] = cells[1]
        yield "\t".join(cells)
    yield ""
