"""From posts to moments: reading, text, names, SEER, claims and summaries."""
