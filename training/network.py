"""The reader's network: a multilingual encoder, and heads that read a whole post in one pass."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from transformers import AutoModel

from fourw_ontology.claim import ROLES
from fourw_understanding.reader.text import LONGEST, MODES, TAGS

BASE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PIECES = 44_000  # Of the base's 250,000. Their embeddings are half of the file.
POINTER, VECTOR, REACH = 48, 96, 24
ENDS = 2 * len(ROLES)  # A start and an end for each.


class Output(NamedTuple):
    """Logits for each post and token. `pointers` go from a trigger to each token; the first token means none."""

    triggers: Tensor
    modes: Tensor
    verbs: Tensor
    tags: Tensor
    pointers: Tensor
    vectors: Tensor


def pruned(texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """The base's tokeniser with the pieces that posts use and the likeliest other Latin ones, and their old ids."""
    whole = Tokenizer.from_pretrained(BASE)
    whole.no_padding()
    used = Counter(piece for encoding in whole.encode_batch_fast(list(texts)) for piece in encoding.ids)
    saved = json.loads(whole.to_str())
    pieces = saved["model"]["vocab"]

    def worth(old: int) -> tuple[bool, bool, float]:
        is_latin = bool(re.fullmatch("▁?[!-ÿœ’“”…]*", pieces[old][0]))
        return old < 4 or (is_latin and len(pieces[old][0]) == 1) or used[old] >= 4, is_latin, pieces[old][1]

    kept = sorted(sorted(range(len(pieces) - 1), key=worth, reverse=True)[:PIECES])
    saved["model"]["vocab"], saved["added_tokens"] = [pieces[old] for old in kept], []
    tokeniser = Tokenizer.from_str(json.dumps(saved))
    tokeniser.enable_truncation(LONGEST)
    return tokeniser, kept


def base_encoder(kept: Sequence[int]) -> nn.Module:
    # On a CPU and short posts, plain attention trains a third faster than the fused kind.
    encoder = AutoModel.from_pretrained(
        BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0, attn_implementation="eager"
    )
    words = encoder.embeddings.word_embeddings.weight[list(kept)].detach()
    encoder.embeddings.word_embeddings = nn.Embedding.from_pretrained(words)
    return encoder


class Network(nn.Module):
    """`verbs` are the base's embeddings of the verbs, so that a rare one starts near the words that mean it."""

    def __init__(self, encoder: nn.Module, verbs: Tensor, projection: Tensor) -> None:
        super().__init__()
        width = verbs.shape[1]
        self.embeddings, self.layers = encoder.embeddings, encoder.encoder.layer
        self.mix = nn.Sequential(nn.Linear(width, width), nn.GELU())
        self.classes = nn.Linear(width, 1 + len(MODES) + len(TAGS))
        self.verbs, self.vectors = nn.Linear(width, len(verbs)), nn.Linear(width, VECTOR)
        self.verbs.weight.data, self.vectors.weight.data = verbs.clone(), projection.clone()
        self.queries, self.keys = nn.Linear(width, ENDS * POINTER), nn.Linear(width, ENDS * POINTER)
        self.distances = nn.Embedding.from_pretrained(torch.zeros(2 * REACH + 1, ENDS), freeze=False)

    def forward(self, ids: Tensor) -> Output:
        """The posts of a batch are equally long, so nothing is padded or masked."""
        posts, length = ids.shape
        places = torch.arange(length)
        hidden = self.embeddings(input_ids=ids, token_type_ids=torch.zeros_like(ids), position_ids=places[None])
        for layer in self.layers:
            hidden = layer(hidden)
        mixed = hidden + self.mix(hidden)
        triggers, modes, tags = self.classes(mixed).split([1, len(MODES), len(TAGS)], -1)
        queries, keys = (part(mixed).view(posts, length, ENDS, POINTER) for part in (self.queries, self.keys))
        pointers = (queries.transpose(1, 2) @ keys.permute(0, 2, 3, 1)).transpose(1, 2) / POINTER**0.5
        apart = (places[None] - places[:, None]).clamp(-REACH, REACH) + REACH
        pointers = pointers + 4 * self.distances(apart).transpose(1, 2) * (places > 0)
        return Output(triggers[..., 0], modes, self.verbs(mixed), tags, pointers, self.vectors(hidden))
