"""Remake the reader's weights: `python -m training DATA WORK`. docs/reader.md has the method."""
