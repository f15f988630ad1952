"""The archive that X gives an account's owner: JSON arrays behind a line of JavaScript."""

import re


def holds_posts(name: str) -> bool:
    """Whether this file of an archive has the account's public posts."""
    return bool(re.search(r"(^|/)tweets?(-part\d+)?\.js$", name))
