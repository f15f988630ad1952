"""Live sources, and following their posts as they come. docs/live.md describes them."""
