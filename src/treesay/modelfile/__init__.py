"""Model files: the archive, its parts, and the migration of old ones."""

from treesay.modelfile.model import BUNDLED, Model, open_model, save_model
from treesay.modelfile.parts import Contents, Part
from treesay.ready import model_path

__all__ = ["BUNDLED", "Contents", "Model", "Part", "model_path", "open_model", "save_model"]
