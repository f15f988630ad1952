"""The reader: a small trained encoder that finds claims and names in posts. `training/` makes its weights."""
