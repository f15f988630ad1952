"""Slow stories: read sentences as statements, gather those that say the same, and word each as a report."""
