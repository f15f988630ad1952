"""Pattern claims that have come but whose time has not. They wait in columns, which take less memory than objects."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl
from msgspec import Struct

from fourw_ontology.claim import Claim
from fourw_ontology.domain import Rule
from fourw_tracking.arrays import as_tuples, flattened, runs
from fourw_tracking.moments.report import Text
from fourw_tracking.names.spans import Spans, plain_spans
from fourw_tracking.text.claim_table import SAYS
from fourw_tracking.text.lexicon import listed
from fourw_tracking.text.patterns import placeholders_of

STALE = 0.3  # A repost that has decayed below this is old news, and claims nothing.
SURE = 0.6  # The certainty at which a claim of the reader's counts as one that a pattern found.
BATCH = 8192  # Claims that become objects at once.


class ClaimRow(Struct, frozen=True, gc=False):
    """A row of the claim table, with what its post gives. Name spans are in lower case and without accents."""

    row: int
    time: float
    level: int
    pattern: int
    agent: Spans
    patient: Spans
    voice: str | None
    copy: int
    spans: Spans
    left: str | None
    right: str | None
    score: str | None


class Waiting:
    """Claims are kept in batches, each in order of rule and then of time."""

    def __init__(self) -> None:
        self._batches: deque[tuple[float, pl.DataFrame]] = deque()  # With the time of each one's first claim.

    def add(self, posts: pl.DataFrame, claims: pl.DataFrame, base: int) -> None:
        """Take the claims of weighed posts that begin at row `base` of the story."""
        claims = claims.filter(posts["weight"].to_numpy().take(claims["row"].to_numpy()) >= STALE)
        of_posts = posts.select("voice", "copy", "spans", "left", "right", "score", time="seconds")[claims["row"]]
        for batch in claims.hstack(of_posts).with_columns(pl.col("row").cast(pl.Int64) + base).iter_slices(BATCH):
            self._batches.append((batch["time"][0], batch[np.argsort(batch["rule"].to_numpy(), kind="stable")]))

    def due(self, now: float) -> Iterator[tuple[int, list[ClaimRow]]]:
        """The claims before this time and some after it, in time order for each rule, with the rule's number."""
        while self._batches and self._batches[0][0] < now:
            batch = self._batches.popleft()[1]
            claims = list(map(ClaimRow, *(values_of(batch[name]) for name in ClaimRow.__struct_fields__)))
            yield from ((rule, claims[own]) for rule, own in runs(batch["rule"].to_numpy()))


def with_read(claims: pl.DataFrame, texts: Sequence[Text], rules: Sequence[Rule], base: int) -> pl.DataFrame:
    """A chunk's claims, with the reader's where patterns found none. So a domain works in the reader's languages."""
    if not (numbers := {verb: n for n, rule in enumerate(rules) for verb in rule.verbs if rule.agent != "none"}):
        return claims
    said, rows = set(claims.filter(pl.col("level") == SAYS).select("row", "rule").rows()), []
    for text in (text for text in texts if not text.is_late):
        for claim in text.reading.claims:
            place = text.row - base, numbers.get(claim.action, -1)
            if place[1] >= 0 and place not in said and claim.mode == "done" and claim.certainty >= SURE:
                rows += [(*place, SAYS, *roles) for roles in as_matched(claim, rules[place[1]])]
    return pl.concat([claims, pl.DataFrame(rows, claims.schema, orient="row")]).sort("row", maintain_order=True)


def as_matched(claim: Claim, rule: Rule) -> Iterator[tuple[int, list[str], list[str]]]:
    """The number of a pattern that has the claim's roles, and those roles."""
    agent, patient = ([span.text] if span and span.kind == "person" else [] for span in (claim.agent, claim.patient))
    have_two = ["patient" in placeholders_of(pattern) for pattern in rule.says]
    if claim.action.split()[0] in listed("verbs", "suffered"):
        agent, patient = patient, []
    if agent and (is_two := bool(patient) and any(have_two)) in have_two:
        yield have_two.index(is_two), agent, patient if is_two else []


def values_of(column: pl.Series) -> Sequence[Any]:
    if column.dtype != pl.List:
        return column.to_list()
    spans, sizes = flattened(column)
    return as_tuples(plain_spans(spans), sizes)
