"""The shared task's inputs, made from treebanks."""
