"""Invent a crowd's posts from the script beside this file."""

import re
import tomllib
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any

SCRIPT = tomllib.loads((Path(__file__).parent / "script.toml").read_text("utf-8"))


def invented_posts(seed: int) -> list[tuple[str, str, str]]:
    """Each post's time, author and text, in time order. One seed always gives the same posts."""
    random = Random(seed)
    posts: list[tuple[float, str, str]] = []

    def author() -> str:
        return f"demo_{random.choice(SCRIPT['accounts'])}{random.randrange(60)}"

    for _ in range(SCRIPT["chatter"]):
        text = worded(random.choice(SCRIPT["wordings"]["chatter"]), {}, random)
        posts.append((random.uniform(*SCRIPT["minutes"]) * 60, author(), text))
    for happening in SCRIPT["happenings"]:
        for _ in range(happening["posts"]):
            seconds = happening["at"] * 60 + 5 + random.expovariate(1 / 35)
            who, text = author(), worded(random.choice(SCRIPT["wordings"][happening["is"]]), happening, random)
            posts.append((seconds, who, text))
            while random.random() < 0.2:
                posts.append((seconds + random.expovariate(1 / 150), author(), f"RT @{who}: {text}"))
    return [
        (f"{SCRIPT['start'] + timedelta(seconds=seconds):%Y-%m-%dT%H:%M:%SZ}", who, text)
        for seconds, who, text in sorted(posts)
    ]


def worded(wording: str, happening: Mapping[str, Any], random: Random) -> str:
    """Fill each {blank} from the happening or the script's lists, and pick from each <one|or another>."""

    def value(blank: re.Match[str]) -> str:
        text = str(happening.get(blank[1]) or random.choice(SCRIPT["lists"][blank[1]]))
        # People mostly give a last name alone.
        return text.split()[-1] if text in SCRIPT["lists"]["player"] and random.random() < 0.7 else text

    chosen = re.sub(r"<([^>]*)>", lambda options: random.choice(options[1].split("|")), wording)
    return " ".join(re.sub(r"\{(\w+)\}", value, chosen + " {tag}").split())
