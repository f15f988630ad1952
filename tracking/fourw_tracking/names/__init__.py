"""The first three steps of DEPICT: find names in posts, count them, and keep those that are participants."""
