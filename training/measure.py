"""Measure a reader on the labelled posts that were kept out of training: `python -m training.measure DATA [FOLDER]`."""

import sys
import time
from collections import Counter
from pathlib import Path

from fourw_ontology.claim import ROLES, Span
from fourw_understanding.reader.model import Reader
from fourw_understanding.reader.text import WEIGHTS
from training.corpus import files_in, is_test, texts_in
from training.labels import Example, Offsets, examples


def overlaps(span: Span | None, labelled: Offsets | None) -> bool:
    return bool(span and labelled and span.start < labelled[1] and span.end > labelled[0])


def counts(reader: Reader, example: Example) -> Counter[tuple[str, str]]:
    """For each part, how many were labelled, found and right. A role is right only under the right trigger."""
    reading, count = reader.read([example.text])[0], Counter[tuple[str, str]]()
    for label in example.claims:
        count.update((part, "labelled") for part in (*label.spans, "verb", "mode"))
    for claim in (claim for claim in reading.claims if claim.certainty >= 0.5):
        spans = {part: span for part in ("trigger", *ROLES) if (span := getattr(claim, part))}
        count.update((part, "found") for part in (*spans, "verb", "mode"))
        for label in (label for label in example.claims if overlaps(claim.trigger, label.spans["trigger"])):
            count.update((part, "right") for part, span in spans.items() if overlaps(span, label.spans.get(part)))
            count.update({("verb", "right"): claim.action == label.verb, ("mode", "right"): claim.mode == label.mode})
    for part, tags, least in (("person", ("person", "harmed"), 0), ("harmed", ("harmed",), 0.3)):
        names = [(start, end) for start, end, tag in example.names if tag in tags]
        found = [name for name, harm in zip(reading.names, reading.harms, strict=True) if harm >= least]
        right = sum(any(overlaps(name, each) for name in found) for each in names)
        count.update({(part, "labelled"): len(names), (part, "found"): len(found), (part, "right"): right})
    return count


if __name__ == "__main__":
    tested = [
        e for e in examples({t for path in files_in(Path(sys.argv[1])) for t in texts_in(path)}) if is_test(e.text)
    ]
    reader, began = Reader(Path(sys.argv[2]) if sys.argv[2:] else WEIGHTS), time.process_time()
    total = sum((counts(reader, example) for example in tested), Counter[tuple[str, str]]())
    print(f"{len(tested)} posts, {len(tested) / (time.process_time() - began):.0f} a CPU second")
    for part in ("trigger", "verb", "mode", *ROLES, "person", "harmed"):
        right, found, labelled = (total[part, each] for each in ("right", "found", "labelled"))
        print(
            f"{part:8} n={labelled:<4} precision {right / max(found, 1):.2f}  F1 {2 * right / (found + labelled):.2f}"
        )
