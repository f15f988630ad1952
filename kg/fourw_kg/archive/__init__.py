"""The archive: a folder of stories, queried as one graph. docs/archive.md describes its files."""

from fourw_kg.archive.folder import LIVE, Folder, NameTaken

__all__ = ["LIVE", "Folder", "NameTaken"]
