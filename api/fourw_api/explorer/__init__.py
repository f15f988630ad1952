"""The explorer's routes: the page, its data, and starting a build from the browser."""

from fourw_api.explorer.builder import Builder, Choices, Preview
from fourw_api.explorer.pages import PUBLISHED, router

__all__ = ["PUBLISHED", "Builder", "Choices", "Preview", "router"]
