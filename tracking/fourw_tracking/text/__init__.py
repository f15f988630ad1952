"""From a post's text to its tokens, its copies and the patterns that it matches."""
