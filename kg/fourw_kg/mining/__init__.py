"""Patterns across moments, one to a module, each as a table. docs/mining.md explains them."""
