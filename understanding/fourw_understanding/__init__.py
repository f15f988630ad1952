"""Who, Where and What: participants, knowledge sources and domains."""
