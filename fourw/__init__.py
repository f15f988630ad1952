"""Turn social posts about an event into a checkable record of who did what, where and when.

archive = fourw.build("posts.csv", "archive")
archive = fourw.open("archive")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fourw.adding import add as add
    from fourw.archive import Archive as Archive
    from fourw.archive import Archive as open  # noqa: F401
    from fourw.building import build as build
    from fourw.demonstration import demo as demo
    from fourw.forgetting import forget as forget
    from fourw.inspection import inspect as inspect
    from fourw.knowledge import keywords as keywords
    from fourw.knowledge import snapshot as snapshot
    from fourw.learning import learn as learn
    from fourw.serving import serve as serve
    from fourw.watching import watch as watch
    from fourw_kg.corrections.corrector import Corrector as correct  # noqa: F401
    from fourw_ontology.errors import FourwError as FourwError

# Each name is imported when first used, so that the command line starts quickly.
_HOMES = {
    "Archive": "fourw.archive:Archive",
    "FourwError": "fourw_ontology.errors:FourwError",
    "add": "fourw.adding:add",
    "build": "fourw.building:build",
    "correct": "fourw_kg.corrections.corrector:Corrector",
    "demo": "fourw.demonstration:demo",
    "forget": "fourw.forgetting:forget",
    "inspect": "fourw.inspection:inspect",
    "keywords": "fourw.knowledge:keywords",
    "learn": "fourw.learning:learn",
    "open": "fourw.archive:Archive",
    "serve": "fourw.serving:serve",
    "snapshot": "fourw.knowledge:snapshot",
    "watch": "fourw.watching:watch",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'fourw' has no attribute {name!r}")
    module, attribute = _HOMES[name].split(":")
    return getattr(import_module(module), attribute)


def __dir__() -> list[str]:
    return sorted(_HOMES)
