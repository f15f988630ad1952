"""The second stage: what each post claims, and when enough of them make a typed moment."""
