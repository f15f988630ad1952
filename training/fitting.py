"""Train a network, in batches of equally long posts."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor

from training.labels import Example
from training.network import Network, Output

BATCH = 24
WARM_UP = 0.06
HEADS = 4  # How many times faster than the encoder the new layers learn.
SAVE_EVERY = 200

Batch = list[tuple[Example, Encoding]]


def batches(examples: Iterable[Example], tokeniser: Tokenizer, seed: int) -> list[Batch]:
    random, by_length = Random(seed), defaultdict[int, Batch](list)
    for example in examples:
        encoding = tokeniser.encode(example.text)
        by_length[len(encoding)].append((example, encoding))
    found: list[Batch] = []
    for same in by_length.values():
        random.shuffle(same)
        count = -(-len(same) // BATCH)
        found += [same[start::count] for start in range(count)]
    random.shuffle(found)
    return found


def run(network: Network, batch: Batch) -> Output:
    with torch.autocast("cpu"):
        output = network(torch.tensor([encoding.ids for _, encoding in batch]))
    return Output(*(part.float() for part in output))


def fit(
    network: Network, plan: Sequence[Batch], loss: Callable[[Output, Batch], Tensor], rate: float, checkpoint: Path
) -> None:
    """Go through the batches, or on from where the checkpoint stopped."""
    encoder = [*network.embeddings.parameters(), *network.layers.parameters()]
    heads = [each for each in network.parameters() if id(each) not in set(map(id, encoder))]
    optimiser = torch.optim.AdamW([{"params": encoder}, {"params": heads}], fused=True)
    done, began, total = 0, time.time(), 0.0
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(state)
    network.train()
    for step, batch in enumerate(plan[done:], done + 1):
        share = min(step / len(plan) / WARM_UP, (1 - step / len(plan)) / (1 - WARM_UP))
        for group, speed in zip(optimiser.param_groups, (1, HEADS), strict=True):
            group["lr"] = rate * share * speed
        (error := loss(run(network, batch), batch) / BATCH).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        optimiser.zero_grad()
        total += error.item()
        if step % SAVE_EVERY == 0 or step == len(plan):
            torch.save((step, network.state_dict(), optimiser.state_dict()), checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            print(f"{step} of {len(plan)}: loss {total / SAVE_EVERY:.2f}, {time.time() - began:.0f} s", flush=True)
            total = 0.0
    network.eval()
