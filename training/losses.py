"""What the network is taught: the labels of a post, or all that a larger network makes of it."""

from collections.abc import Mapping, Sequence

import torch
from tokenizers import Encoding
from torch import Tensor
from torch.nn import functional as F

from fourw_ontology.claim import ROLES
from fourw_understanding.reader.text import MODES, TAGS
from training.labels import Example, Offsets
from training.network import Output

MEANT = ("agent", "patient", "topic", "place")  # The roles whose vectors are compared.


def tokens_in(encoding: Encoding, span: Offsets) -> list[int]:
    return [place for place, (start, end) in enumerate(encoding.offsets) if start < span[1] and end > span[0]]


def labelled(
    output: Output, batch: Sequence[tuple[Example, Encoding]], verbs: Mapping[str, int], meanings: Mapping[str, Tensor]
) -> Tensor:
    """`meanings` has the base's vectors of posts and roles, which keep the languages aligned."""
    triggers, allowed = torch.zeros_like(output.triggers), torch.ones_like(output.tags, dtype=torch.bool)
    # Only people are labelled everywhere, so elsewhere the other kinds of name are neither right nor wrong.
    allowed[:, :, 1:3] = False
    at, classes, ends, pools, vectors = [], [], [], [], []
    for row, (example, encoding) in enumerate(batch):
        meant = [(0, len(example.text))]
        for claim in example.claims:
            tokens = {part: found for part, span in claim.spans.items() if (found := tokens_in(encoding, span))}
            if "trigger" in tokens:
                triggers[row, tokens["trigger"][0]] = 1
                at.append((row, tokens["trigger"][0]))
                classes.append((MODES.index(claim.mode), verbs.get(claim.verb, -100)))
                ends.append([tokens.get(role, [0])[end] for role in ROLES for end in (0, -1)])
                allowed[row, tokens.get("agent", []) + tokens.get("patient", []), 1:] = False
                meant += [span for role, span in claim.spans.items() if role in MEANT and role in tokens]
        for start, end, tag in example.names:
            allowed[row, tokens_in(encoding, (start, end))] = torch.arange(len(TAGS)) == TAGS.index(tag)
        for start, end in meant:
            if (vector := meanings.get(example.text[start:end].lower())) is not None:
                pools.append(output.vectors[row, tokens_in(encoding, (start, end))].sum(0))
                vectors.append(vector)
    loss = F.binary_cross_entropy_with_logits(output.triggers, triggers, reduction="sum", pos_weight=torch.tensor(2.0))
    loss -= 0.5 * output.tags.log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1).sum()
    if pools:
        loss += (1 - F.cosine_similarity(torch.stack(pools), torch.stack(vectors))).sum()
    if at:
        where, (modes, actions) = tuple(torch.tensor(at).T), torch.tensor(classes).T
        loss += F.cross_entropy(output.modes[where], modes, reduction="sum")
        loss += F.cross_entropy(output.verbs[where], actions, reduction="sum")
        loss += 0.5 * F.cross_entropy(output.pointers[where].transpose(1, 2), torch.tensor(ends), reduction="sum")
    return loss


def imitated(output: Output, teacher: Output) -> Tensor:
    """A token's mode, verb and roles count by how likely the teacher finds it to be a trigger."""

    def apart(ours: Tensor, theirs: Tensor) -> Tensor:
        return -(theirs.softmax(-1) * ours.log_softmax(-1)).sum(-1)

    chance = teacher.triggers.sigmoid()
    likely = chance > 0.02
    claims = apart(output.modes[likely], teacher.modes[likely])
    claims += apart(output.verbs[likely], teacher.verbs[likely])
    claims += 0.5 * apart(output.pointers[likely], teacher.pointers[likely]).sum(-1)
    return (
        2 * F.binary_cross_entropy_with_logits(output.triggers, chance, reduction="sum")
        + (claims * chance[likely].sqrt()).sum()
        + 0.5 * apart(output.tags, teacher.tags).sum()
        + 0.5 * (1 - F.cosine_similarity(output.vectors, teacher.vectors, -1)).sum()
    )
