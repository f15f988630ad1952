"""The explorer: one page for `fourw serve`, the single-file export and notebooks."""

from collections.abc import Sequence

from fourw_kg.archive import Folder
from fourw_kg.explorer.data import story_data
from fourw_kg.explorer.document import Data, document
from fourw_kg.explorer.volume import volume
from fourw_kg.selection import Selection
from fourw_ontology.story import Story

MOST_BINS = 60_000  # For the whole page's chart, which is enough for a week in steps of 30 seconds.
FEWEST_BINS = 1_500  # For each story, however many share the page.


def page(folder: Folder, timezone: str | None = None) -> str:
    """All that may be published of the archive, as one offline HTML file."""
    return document(page_data(folder, Selection().public(folder.stories()), Selection(), timezone))


def page_data(folder: Folder, stories: Sequence[Story], period: Selection, timezone: str | None = None) -> Data:
    """Everything that the page shows of these stories, with their posts counted over the selection's period."""
    budget = max(FEWEST_BINS, MOST_BINS // max(len(stories), 2))
    return story_data(stories, [volume(folder, story, period, budget) for story in stories]) | {"timezone": timezone}
