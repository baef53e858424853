"""The release's number. Models and checkpoints record it."""

__version__ = "0.2.0"
