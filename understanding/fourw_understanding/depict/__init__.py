"""DEPICT (Mamo 2023, chapter 3): from the names in posts to known participants, with profiles and places.

Tracking spots, scores and filters the names. This package resolves, extrapolates and describes them.
"""

from fourw_understanding.depict.steps import EXTRAPOLATORS, known_names, understand
from fourw_understanding.sources import Source, open_source

__all__ = ["EXTRAPOLATORS", "Source", "known_names", "open_source", "understand"]
