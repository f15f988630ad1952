"""The explorer: one page for `fourw serve`, the single-file export and notebooks."""

from collections.abc import Sequence

from fourw_kg.archive import Folder
from fourw_kg.explorer.data import Data, story_data
from fourw_kg.explorer.document import document
from fourw_kg.explorer.volume import volumes
from fourw_kg.redaction import without_posts
from fourw_kg.selection import Selection
from fourw_ontology.story import Story


def page(folder: Folder, selection: Selection | None = None, *, evidence: bool = True, held: bool = False) -> str:
    """The explorer as one offline HTML file, which holds only the selected moments and their participants.

    Without `evidence` it holds nobody's posts. Held moments are left out unless `held` asks for them.
    """
    selection = selection or Selection()
    stories = selection.apply(folder.stories()) if held else selection.public(folder.stories())
    return document(page_data(folder, stories if evidence else without_posts(stories), selection))


def page_data(folder: Folder, stories: Sequence[Story], period: Selection) -> Data:
    """Everything that the page shows of these stories, with their posts counted over the selection's period."""
    return story_data(stories, volumes(folder, stories, period.since, period.until))
