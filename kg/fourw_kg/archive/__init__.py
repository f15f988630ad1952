"""The archive: a folder of stories, queried as one graph. docs/archive.md describes its files."""

from fourw_kg.archive.folder import Folder, NameTaken
from fourw_kg.archive.layout import LIVE

__all__ = ["LIVE", "Folder", "NameTaken"]
