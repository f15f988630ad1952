"""Save a network as the files that the reader loads."""

import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from textblob.en import lexicon
from tokenizers import Tokenizer
from torch import Tensor, nn

from training.network import Network, Output

OUTPUTS = (*Output._fields, "actions")


class Chances(nn.Module):
    """One post's logits as chances. The pointers' stay logarithms, to be added up."""

    def __init__(self, network: Network, meanings: Tensor) -> None:
        super().__init__()
        self.network, self.meanings = network, meanings

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        triggers, modes, verbs, tags, pointers, vectors = (part[0] for part in self.network(ids))
        chances = triggers.sigmoid(), modes.softmax(-1), verbs.softmax(-1), tags.softmax(-1), pointers.log_softmax(-1)
        return *chances, vectors, chances[2] @ self.meanings


def export(network: Network, tokeniser: Tokenizer, verbs: Mapping[str, Tensor], folder: Path) -> None:
    """`verbs` has the meaning of each, from which a trigger gets its vector."""
    folder.mkdir(exist_ok=True, parents=True)
    with TemporaryDirectory() as work:
        axes = {name: {0: "tokens"} for name in OUTPUTS} | {"ids": {1: "tokens"}}
        axes["pointers"][2] = "tokens"
        torch.onnx.export(
            Chances(network, torch.stack(list(verbs.values()))).eval(),
            (torch.arange(8)[None],),
            f"{work}/whole.onnx",
            input_names=["ids"],
            output_names=list(OUTPUTS),
            dynamic_axes=axes,
            dynamo=False,
        )
        # Seven bits cannot overflow on processors without VNNI, so every machine reads alike.
        quantize_dynamic(
            f"{work}/whole.onnx",
            folder / "reader.onnx",
            ["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
    tokeniser.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "verbs.json").write_text(json.dumps([list(verbs), english_verbs()]), "utf-8")


def english_verbs() -> list[str]:
    """Verbs whose past tense TextBlob's tagger knows, for those too rare for the reader to have learnt."""
    pasts = {word for word, tag in lexicon.items() if tag in ("VBD", "VBN")}
    words = (word for word, tag in lexicon.items() if tag in ("VB", "VBP", "NN") and word.islower() and len(word) > 2)
    return sorted(word for word in words if {f"{word.removesuffix('e')}ed", f"{word}{word[-1]}ed"} & pasts)
