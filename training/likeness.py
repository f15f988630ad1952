"""Fit the chance that two reports tell of one happening, from the groups in happenings.jsonl."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from fourw_ontology.claim import Extractor
from fourw_tracking.moments.likeness import FILE, features
from fourw_tracking.moments.report import Rarity, Report, Text
from fourw_tracking.text.lexicon import terms_in
from training.corpus import digest, texts_in

HIDDEN = 32
STEPS = 1500
TESTED = 6  # One story's groups in so many are kept for measuring, before the fit on all of them.


def pairs_in(story: dict[str, Any], data: Path, reader: Extractor) -> Iterator[tuple[Any, list[bool]]]:
    """For each labelled claim that the reader finds, its features against those before, and which are its group's."""
    texts, rarity = {digest(text): text for text in texts_in(data / story["file"])}, Rarity()
    for text in list(texts.values())[:: len(texts) // 1000 + 1]:
        rarity.add(terms_in(text))
    reports: list[Report] = []
    groups: list[int] = []
    for key, time, start, group in story["claims"]:
        reading = reader.read([text := texts.get(key, "")])[0]
        for claim in (claim for claim in reading.claims if claim.trigger.start == start):
            report = Report(Text(0, time, 0, None, text, reading), claim, rarity)
            if reports:
                yield features(report, reports), [group == other for other in groups]
            reports.append(report)
            groups.append(group)


def fitted(rows: Tensor, same: Tensor) -> nn.Sequential:
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(rows.shape[1], HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, 1))
    optimiser = torch.optim.AdamW(network.parameters(), 0.02, weight_decay=0.05)
    for step in range(STEPS):
        optimiser.param_groups[0]["lr"] = 0.02 * (1 - step / STEPS)
        some = torch.randint(len(rows), (2048,))
        nn.functional.binary_cross_entropy_with_logits(network(rows[some])[:, 0], same[some]).backward()
        optimiser.step()
        optimiser.zero_grad()
    return network


def fit_likeness(data: Path, reader: Extractor) -> None:
    stories = map(json.loads, Path(__file__).with_name("happenings.jsonl").read_text("utf-8").splitlines())
    found = [
        (rows, same, [int(digest(story["file"]), 16) % TESTED == 0] * len(same))
        for story in stories
        for rows, same in pairs_in(story, data, reader)
    ]
    rows, same, is_test = (torch.tensor(np.concatenate(part)) for part in zip(*found, strict=True))
    said = fitted(rows[~is_test], same[~is_test].float())(rows[is_test])[:, 0] > 0
    right = (said & same[is_test]).sum()
    print(
        f"Of {int(is_test.sum()):,} pairs: precision {right / said.sum():.2f}, recall {right / same[is_test].sum():.2f}"
    )
    inner, inner_bias, outer, outer_bias = (each.detach().double() for each in fitted(rows, same.float()).parameters())
    FILE.write_text(
        json.dumps([each.round(decimals=4).tolist() for each in (inner.T, inner_bias, outer[0], outer_bias)])
    )
