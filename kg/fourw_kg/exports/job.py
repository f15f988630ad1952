"""What a format is given to write."""

from dataclasses import dataclass

from fourw_kg.archive import Folder
from fourw_kg.exports.formats import Posts
from fourw_kg.selection import Selection
from fourw_ontology.story import Story


@dataclass(frozen=True, slots=True)
class Job:
    """The stories are already fit to publish and selected, and hold no more posts than `posts` allows."""

    stories: list[Story]
    posts: Posts
    table: str
    timezone: str
    folder: Folder
    selection: Selection
