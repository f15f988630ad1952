"""The event graph: modeller, archive, queries, mining, exports and the explorer page."""
