"""Train a teacher on the labels, have a student of fewer layers imitate it on many more posts, and save both."""

import argparse
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from random import Random

import polars as pl
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from fourw_tracking.text.language import language
from fourw_tracking.text.promise import promise
from fourw_tracking.text.tokens import Tokens
from fourw_understanding.reader.model import Reader
from fourw_understanding.reader.text import WEIGHTS
from training import losses
from training.corpus import files_in, is_test, texts_in
from training.export import export
from training.fitting import Batch, batches, fit, run
from training.labels import Example, examples
from training.likeness import fit_likeness
from training.network import VECTOR, Network, Output, base_encoder, pruned
from training.promise import fit_promise
from training.variants import Variants

LEAST_USES = 3  # Of a verb that the reader can give.
STUDENT_LAYERS = (0, 2, 4, 7, 9, 11)


@torch.no_grad()
def embedded(texts: Sequence[str], encoder: nn.Module, tokeniser: Tokenizer) -> Tensor:
    found = {}
    for batch in batches([Example(text, [], []) for text in texts], tokeniser, 0):
        with torch.autocast("cpu"):
            hidden = encoder(torch.tensor([encoding.ids for _, encoding in batch])).last_hidden_state
        found |= dict(zip((example.text for example, _ in batch), hidden.float().mean(1), strict=True))
    return torch.stack([found[text] for text in texts])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real posts")
    parser.add_argument("work", type=Path, help="for checkpoints; run again to go on from them")
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=4, help="of imitation; 0 stops at the teacher")
    options = parser.parse_args()
    torch.manual_seed(0)
    options.work.mkdir(parents=True, exist_ok=True)

    stories = [sorted(set(texts_in(path))) for path in files_in(options.data)]
    taught = [each for each in examples({text for texts in stories for text in texts}) if not is_test(each.text)]
    uses = Counter(claim.verb for each in taught for claim in each.claims)
    verbs = {verb: number for number, verb in enumerate(sorted(v for v in uses if uses[v] >= LEAST_USES))}
    tokeniser, kept = pruned([*(each.text for each in taught * 4), *(t for texts in stories for t in texts[::10])])
    encoder = base_encoder(kept).eval()
    spans = ((e.text, span) for e in taught for c in e.claims for role, span in c.spans.items() if role in losses.MEANT)
    phrases = sorted({each.text for each in taught} | {text[start:end] for text, (start, end) in spans})
    if not (saved := options.work / "meanings.pt").exists():
        torch.save(embedded(phrases, encoder, tokeniser), saved)
    vectors = torch.load(saved)
    projection = torch.linalg.svd(vectors - vectors.mean(0), full_matrices=False).Vh[:VECTOR]
    meanings = dict(zip(map(str.lower, phrases), (vectors - vectors.mean(0)) @ projection.T, strict=True))
    starts = embedded(list(verbs), encoder, tokeniser)
    teacher = Network(encoder, nn.functional.normalize(starts - starts.mean(0)), projection)
    actions = dict(zip(verbs, nn.functional.normalize((starts - starts.mean(0)) @ projection.T), strict=True))
    variants = Variants(taught, 0)

    def by_labels(output: Output, batch: Batch) -> Tensor:
        return losses.labelled(output, batch, verbs, meanings)

    plan = [batch for seed in range(options.epochs) for batch in batches(map(variants.of, taught), tokeniser, seed)]
    fit(teacher, plan, by_labels, 1.5e-4, options.work / "teacher.pt")
    export(teacher, tokeniser, actions, options.work / "teacher")
    if not options.rounds:
        return

    student, random, plan = deepcopy(teacher), Random(0), []
    student.layers = nn.ModuleList(student.layers[number] for number in STUDENT_LAYERS)
    for dropout in (module for module in student.modules() if isinstance(module, nn.Dropout)):
        dropout.p = 0
    fit_promise({each.text: float(any(claim.mode != "background" for claim in each.claims)) for each in taught})
    unlabelled = [text for texts in stories for text in drawn(texts, options.rounds, random) if not is_test(text)]
    plan += batches([Example(text, [], []) for text in unlabelled], tokeniser, 0)
    for seed in range(options.rounds):
        plan += batches(map(variants.of, taught), tokeniser, seed)
    random.shuffle(plan)

    def by_teacher(output: Output, batch: Batch) -> Tensor:
        with torch.no_grad():
            theirs = run(teacher, batch)
        is_labelled = any(example.claims for example, _ in batch)
        return losses.imitated(output, theirs) + (by_labels(output, batch) if is_labelled else 0)

    fit(student, plan, by_teacher, 2e-4, options.work / "student.pt")
    export(student, tokeniser, actions, WEIGHTS)
    fit_likeness(options.data, Reader())


def drawn(texts: list[str], rounds: int, random: Random) -> list[str]:
    """Some of a file's posts, most of them likely to make claims. The many days of one campaign give fewer each."""
    chances = promise(Tokens(pl.Series(texts), language(), frozenset())).tolist()
    ranked = sorted(zip((random.random() ** (1 / (0.1 + chance)) for chance in chances), texts, strict=True))
    return [text for _, text in ranked[-rounds * (1000 if len(texts) > 8000 else 200 if len(texts) < 1300 else 50) :]]


if __name__ == "__main__":
    main()
