"""Model files: the archive, its parts, and the migration of old ones."""

from treesay.modelfile.model import BUNDLED, Model, open_model, save_model
from treesay.modelfile.parts import Contents, Part

__all__ = ["BUNDLED", "Contents", "Model", "Part", "open_model", "save_model"]
