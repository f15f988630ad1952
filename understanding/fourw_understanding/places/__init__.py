"""Where: the gazetteer, and the places of a story and its moments."""
