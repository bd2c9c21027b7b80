"""The optional neural encoder: vectors for phrases, and for words in their context."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from kbbuild.errors import BuildError
from kbbuild.parallel import parallel_map

Network = Callable[[np.ndarray], np.ndarray]  # token ids to the last layer's states
Piece = tuple[list[int], int, int]  # token ids, and the range of them to average

_ONNX = ("onnx/model.onnx", "model.onnx")
_BATCH_TOKENS = 1024
_MOST_TOKENS = 126


class Encoder:
    """A transformer that gives unit vectors.

    Inputs are batched with others of the same length and never padded, so a vector does not
    depend on what else is encoded.
    """

    def __init__(self, tokenizer: Any, network: Network) -> None:
        self._tokenizer = tokenizer
        self._network = network
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # `[SEP]` in a document is text
        marks = tokenizer.encode("").ids
        self._opening, self._closing = marks[:1], marks[1:]

    def phrases(self, texts: Sequence[str]) -> np.ndarray:
        """Encode each text on its own, as the mean of its tokens' states."""
        framed = [self._opening + ids[:_MOST_TOKENS] + self._closing for ids in self._ids(texts)]
        return self._encode([(ids, 0, len(ids)) for ids in framed])

    def in_context(
        self, left: Sequence[str], target: Sequence[str], right: Sequence[str], *, window: int = 32
    ) -> np.ndarray:
        """Encode each target as the mean of its states, among `window` tokens on each side."""
        pieces = []
        for before, inside, after in zip(*map(self._ids, (left, target, right)), strict=True):
            start = self._opening + before[max(len(before) - window, 0) :]
            ids = start + inside[:window] + after[:window] + self._closing
            pieces.append((ids, len(start), len(start) + max(len(inside[:window]), 1)))
        return self._encode(pieces)

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        encodings = self._tokenizer.encode_batch(list(texts), add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    def _encode(self, pieces: list[Piece]) -> np.ndarray:
        if not pieces:
            return self.phrases(["a"])[:0]

        def encode(rows: list[int]) -> list[np.ndarray]:
            states = self._network(np.array([pieces[row][0] for row in rows], dtype=np.int64))
            spans = (pieces[row][1:] for row in rows)
            return [state[a:b].mean(axis=0) for state, (a, b) in zip(states, spans, strict=True)]

        batches = list(_batches(pieces))
        vectors = np.concatenate(parallel_map(encode, batches, label="Encoding"))
        vectors = vectors[np.argsort(np.concatenate(batches))]
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@cache
def load_encoder(name: str) -> Encoder:
    """Load a model from a folder or the Hugging Face hub, by its ONNX weights if it has them."""
    try:
        from tokenizers import Tokenizer

        folder = Path(name) if Path(name).is_dir() else _download(name)
        if not (folder / "tokenizer.json").is_file():
            raise BuildError(f"encoder: `{name}` has no tokenizer.json. Name another model.")
        weights = next((folder / file for file in _ONNX if (folder / file).is_file()), None)
        network = _onnx_network(weights) if weights else _torch_network(folder)
        return Encoder(Tokenizer.from_file(str(folder / "tokenizer.json")), network)
    except ImportError as error:
        extra = "encoder-torch" if error.name in ("torch", "transformers") else "encoder"
        raise BuildError(
            f"encoder: `{name}` needs the package {error.name}. Install kbbuild with its "
            f'`{extra}` extra (pip install ".[{extra}]" in its clone), or set `encoder: null`.'
        ) from None


def _batches(pieces: list[Piece]) -> Iterator[list[int]]:
    by_length: dict[int, list[int]] = {}
    for row, (ids, _, _) in enumerate(pieces):
        by_length.setdefault(len(ids), []).append(row)
    for length, rows in by_length.items():
        size = max(_BATCH_TOKENS // length, 1)
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    try:
        wanted = ["tokenizer.json", "config.json", *_ONNX]
        folder = Path(snapshot_download(name, allow_patterns=wanted))
        if not any((folder / file).is_file() for file in _ONNX):
            snapshot_download(name, allow_patterns=["model.safetensors"])
    except (OSError, ValueError) as error:
        raise BuildError(
            f"encoder: `{name}` is neither a folder nor a model that the Hugging Face hub serves "
            f"({type(error).__name__}). Check the name and the network, or set `encoder: null`."
        ) from None
    return folder


def _onnx_network(weights: Path) -> Network:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches run side by side instead
    session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
    names = [entry.name for entry in session.get_inputs()]

    def network(ids: np.ndarray) -> np.ndarray:
        given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return session.run(None, {name: given[name] for name in names})[0]

    return network


def _torch_network(folder: Path) -> Network:
    import torch
    from transformers import AutoModel

    torch.set_num_threads(1)
    model = AutoModel.from_pretrained(folder, use_safetensors=True).eval()

    def network(ids: np.ndarray) -> np.ndarray:
        with torch.inference_mode():
            return model(torch.from_numpy(ids)).last_hidden_state.numpy()

    return network
