"""A journalist's corrections. They are kept apart from what a build found, and applied again to every new build."""
