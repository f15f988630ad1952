"""Puts the template, styles, scripts and data together as one HTML document that asks for nothing else."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import orjson

if TYPE_CHECKING:
    from jinja2 import Template

Data = dict[str, Any]

HERE = Path(__file__).parent


def document(data: Data, served: Data | None = None) -> str:
    """The page. A server describes itself in `served`, which adds live updates, SPARQL and uploads."""
    text = script_json(data)
    return _template().render(
        title=data["stories"][0]["title"] if len(data["stories"]) == 1 else "Stories",
        data=text,
        served=served and script_json(served),
        # Only scripts with this nonce run. No post can know it, since it is a hash of them all.
        nonce=sha256(text.encode()).hexdigest(),
        modules=_modules(bool(served)),
        has_map=bool(served) or any(participant["coordinates"] for participant in data["participants"]),
    )


def script_json(value: object) -> str:
    r"""JSON that cannot close the script element that holds it.

    >>> print(script_json(["</script>"]))
    ["\u003c/script>"]
    """
    return orjson.dumps(value).decode().replace("<", "\\u003c")


@cache
def asset(name: str) -> str:
    """The text of a file in this package."""
    return (HERE / name).read_text(encoding="utf-8")


@cache
def _font(name: str) -> str:
    return "data:font/woff2;base64," + b64encode((HERE / name).read_bytes()).decode()


@cache
def _modules(served: bool) -> str:
    """An import map that holds each module's source, so that modules import one another with no server or bundler."""
    names = sorted(path.relative_to(HERE / "js").as_posix() for path in HERE.glob("js/**/*.js"))
    sources = {name: asset(f"js/{name}") for name in names if served or not name.startswith("served/")}
    prefix = "data:text/javascript;charset=utf-8,"
    return script_json(
        {"imports": {f"fourw/{name}": prefix + quote(sources[name], " =(){}[],;:/") for name in sources}}
    )


@cache
def _template() -> "Template":
    from jinja2 import Environment

    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(asset("page.html.jinja"), {"asset": asset, "font": _font})
