"""The explorer: one page for `fourw serve`, the single-file export and notebooks."""

from collections.abc import Sequence

from fourw_kg.archive import Folder
from fourw_kg.explorer.data import Data, story_data
from fourw_kg.explorer.document import document
from fourw_kg.explorer.volume import volume
from fourw_kg.redaction import without_posts
from fourw_kg.selection import Selection
from fourw_ontology.story import Story

MOST_BINS = 60_000  # For the whole page's chart, which is enough for a week in steps of 30 seconds.
FEWEST_BINS = 1_500  # For each story, however many share the page.


def page(folder: Folder, selection: Selection | None = None, *, evidence: bool = True, held: bool = False) -> str:
    """The explorer as one offline HTML file, which holds only the selected moments and their participants.

    Without `evidence` it holds nobody's posts. Held moments are left out unless `held` asks for them.
    """
    selection = selection or Selection()
    stories = selection.apply(folder.stories()) if held else selection.public(folder.stories())
    return document(page_data(folder, stories if evidence else without_posts(stories), selection))


def page_data(folder: Folder, stories: Sequence[Story], period: Selection) -> Data:
    """Everything that the page shows of these stories, with their posts counted over the selection's period."""
    budget = max(FEWEST_BINS, MOST_BINS // max(len(stories), 2))
    return story_data(stories, [volume(folder, story, period, budget) for story in stories])
