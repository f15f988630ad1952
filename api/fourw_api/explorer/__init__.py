"""The explorer's routes: the page, its data, and starting a build from the browser."""

from fourw_api.explorer.builder import Builder, Choices, Preview
from fourw_api.explorer.pages import router

__all__ = ["Builder", "Choices", "Preview", "router"]
