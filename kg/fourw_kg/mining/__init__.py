"""Patterns across moments, one to a module, each as a table. docs/python.md explains them."""
