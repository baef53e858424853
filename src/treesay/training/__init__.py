"""Learning models from treebanks. The only package that imports torch, and only where needed."""
