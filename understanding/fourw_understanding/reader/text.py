"""What the reader is given and what it gives back. Training shares this, so the two cannot drift apart."""

import re
from pathlib import Path
from typing import get_args

from fourw_ontology.claim import Mode

WEIGHTS = Path(__file__).with_name("weights")
MODES: tuple[Mode, ...] = get_args(Mode)
TAGS = (None, "person", "harmed", "organisation", "place", "thing")  # `harmed` is a person too.
LONGEST = 96  # Tokens. What a long post reports, it reports early.

_EXTRAS = re.compile(r"https?:\S*|\bpic\.twitter\.com/\S*|^(?:\s*RT @\w+:?)+|#")


def blanked(text: str) -> str:
    """With spaces for links, repost marks and hash signs, so that offsets hold for the post itself.

    >>> blanked("RT @ann: #Fire at the mill")
    '          Fire at the mill'
    """
    return _EXTRAS.sub(lambda found: " " * len(found[0]), text)
