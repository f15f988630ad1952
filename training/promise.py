"""Fit the shortlist's weights for words: a logistic regression on whether a post makes a claim."""

from collections import Counter
from collections.abc import Mapping

import polars as pl
import torch

from fourw_tracking.text.language import language
from fourw_tracking.text.promise import FILE, SCALE, UNKNOWN, features_of
from fourw_tracking.text.tokens import Tokens

LEAST_USES = 4
PLAIN = 0.35
SHRINKAGE = 1.5
LEAST_WEIGHT = 5


def fit_promise(chances: Mapping[str, float]) -> None:
    """`chances` has, for each text, how likely it is to make a claim."""
    tokens = Tokens(pl.Series(list(chances)), language(), frozenset())
    used = features_of(tokens).gather(tokens.numbers).to_list()
    # A word that is nearly always a name or a tag belongs to its story, and says nothing of another's posts.
    written = tokens.vocabulary["token"].gather(tokens.numbers).to_list()
    plain = Counter(word for word, token in zip(used, written, strict=True) if is_plain(token))
    kept = (word for word, count in Counter(used).items() if count >= LEAST_USES and plain[word] >= PLAIN * count)
    words = [UNKNOWN, *sorted(kept)]
    numbers = {word: number for number, word in enumerate(words)}
    inputs, starts = torch.tensor([numbers.get(word, 0) for word in used]), torch.tensor(tokens.bounds[:-1])
    weights, wanted = torch.zeros(len(words), 1, requires_grad=True), torch.tensor(list(chances.values()))
    optimiser = torch.optim.LBFGS([weights], max_iter=150, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logits = torch.nn.functional.embedding_bag(inputs, weights, starts, mode="sum")[:, 0]
        error = torch.nn.functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")
        (error := error + SHRINKAGE * weights.square().sum()).backward()
        return error

    optimiser.step(loss)
    rounded = (weights.detach()[:, 0] * SCALE).round().int().tolist()
    table = pl.DataFrame({"word": words, "weight": rounded})
    table.filter((pl.col("weight").abs() >= LEAST_WEIGHT) | (pl.col("word") == UNKNOWN)).write_csv(FILE)


def is_plain(token: str) -> bool:
    return token[0] != "#" and (token.isupper() or not token[0].isupper())
