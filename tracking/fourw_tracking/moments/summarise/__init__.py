"""Summaries: a post or two, quoted, that say what a moment is."""
