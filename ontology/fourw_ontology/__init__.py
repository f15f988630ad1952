"""The vocabulary, its shapes, and the frozen records that the layers exchange."""
