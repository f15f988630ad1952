"""SEER (Mamo, 2023, chapter 5): watch a stream for each concept, and report where its words burst."""
