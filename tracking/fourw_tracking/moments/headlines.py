"""Word a moment's headline. It holds names, numbers and single keywords, never a post's own sentences."""

import re
from collections.abc import Mapping, Sequence

from fourw_ontology.iris import fold
from fourw_tracking.names.spots import Words


def filled(template: str, values: Mapping[str, str]) -> str:
    """Fill a domain's headline. A part in square brackets is left out unless all its blanks have values.

    >>> filled("{label}[, {minute}']: {agent}[ ({side})]", {"label": "Try", "agent": "Roux", "side": "Reds"})
    'Try: Roux (Reds)'
    """

    def optional(part: re.Match[str]) -> str:
        return part[1] if all(name in values for name in re.findall(r"\{([\w-]+)\}", part[1])) else ""

    kept = re.sub(r"\[([^\]]*)\]", optional, template)
    return re.sub(r"\{([\w-]+)\}", lambda blank: values.get(blank[1], ""), kept).strip(" :,")


def can_fill(template: str, values: Mapping[str, str]) -> bool:
    """Whether every blank outside square brackets has a value."""
    return values.keys() >= set(re.findall(r"\{([\w-]+)\}", re.sub(r"\[[^\]]*\]", "", template)))


def talk_of(names: Sequence[str], words: Sequence[str], named: Sequence[Words]) -> str:
    """The headline of an untyped moment, which says what was talked about and not that anything happened.

    >>> talk_of(["Roux"], ["roux", "tackle", "late"], [("roux",)])
    'Talk of Roux: tackle, late'
    """
    about = ", ".join([word for word in words if not any(fold(word) in who for who in named)][:3])
    return "Talk of " + (": ".join(part for part in (" and ".join(names), about) if part) or "the story")
