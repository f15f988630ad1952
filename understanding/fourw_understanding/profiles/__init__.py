"""Attribute profiles, read from the definition sentences of English articles."""
