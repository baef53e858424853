"""The text-to-text engine: a fine-tuned Hugging Face model. It needs the `lm` extra."""
