"""An archive, or a part of it, in other tools' formats. Each format is one module with a `write` function."""

from fourw_kg.exports.formats import FORMATS, POSTS, Posts
from fourw_kg.exports.run import Exported, export

__all__ = ["FORMATS", "POSTS", "Exported", "Posts", "export"]
