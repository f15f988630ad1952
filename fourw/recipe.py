"""A recipe: the settings of a build, saved with its story so that the story can be built again from its posts."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any

from fourw_ontology.participant import KnownName
from fourw_tracking.choices import Choices
from fourw_tracking.moments.summarise.registry import DEFAULT_SUMMARISER


@dataclass(frozen=True)
class Recipe:
    """What the user asked for. None leaves the choice to the posts."""

    domain: str | None = None  # The text of the domain file.
    participants: tuple[KnownName, ...] = ()
    sources: tuple[str, ...] = ()  # Accounts and feeds whose single post makes a moment.
    wikipedia: str | None = None
    extrapolator: str = "attributes"
    plain: bool = False
    window: int | None = None
    detector: str = "seer"
    summariser: str = DEFAULT_SUMMARISER
    notes: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # Hashes of where the files that it read are, so that no export replaces one.
    chosen: Mapping[str, str] | None = None  # An earlier build's settings, whose choices are to stand.

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Recipe":
        names = (KnownName(**name | {"aliases": tuple(name["aliases"])}) for name in saved.get("participants", ()))
        lists = {key: tuple(saved.get(key, ())) for key in ("sources", "notes", "files")}
        return cls(**{**saved, **lists, "participants": tuple(names)})

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def settings(self, choices: Choices) -> tuple[tuple[str, str], ...]:
        """What the graph records of the recipe and of the choices that followed. It names no folder."""
        settings = {
            "claims": "no" if self.plain else "yes",
            "detector": self.detector,
            "summariser": self.summariser,
            "domain": choices.domain.name,
            "language": choices.language.code,
            "window": str(choices.window),
        }
        if self.domain:
            settings["domain file"] = f"sha256:{sha256(self.domain.encode()).hexdigest()}"
        if self.participants:
            settings["participants listed"] = str(len(self.participants))
        if self.sources:
            settings["sources listed"] = str(len(self.sources))
        if self.wikipedia:
            # An address without any password or query in it, or a file without its folders.
            address = re.match(r"(\w+://)(?:[^/]*@)?([^?#]*)", self.wikipedia)
            settings["wikipedia"] = "".join(address.groups()) if address else re.split(r"[/\\]", self.wikipedia)[-1]
            settings["extrapolator"] = self.extrapolator
        return tuple(sorted(settings.items()))
