"""The first three steps of DEPICT: spot names in posts, count them, and keep those that are participants."""
