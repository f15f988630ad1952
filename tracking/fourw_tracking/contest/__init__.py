"""What only a contest has: two sides, a score and periods."""
