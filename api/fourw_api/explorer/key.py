"""The key without which nothing is written. Only our own page has it, since no other site can read that page."""

import secrets
from typing import Annotated

from fastapi import Depends, Header, HTTPException, params


def needing(write_key: str) -> list[params.Depends]:
    """The dependencies of routes that need the key."""

    def check(x_fourw_key: Annotated[str, Header()] = "") -> None:
        if not secrets.compare_digest(x_fourw_key.encode(), write_key.encode()):
            raise HTTPException(403, "Only this server's own page may change the archive. Reload it and try again.")

    return [Depends(check)]
