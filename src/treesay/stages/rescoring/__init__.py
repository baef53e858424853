"""Rescoring: letting a pretrained language model choose among the best sentences."""
