"""The onset of a domain's action in a fast story, where its reports come in a rush within minutes."""
