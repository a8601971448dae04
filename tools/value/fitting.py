"""The training loop and the export that every PyTorch model shares."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike

from touchline.core.arrays import Floats, Ints

ROOT = Path(__file__).resolve().parents[2]
SEED = 0


def seeded(seed: int = SEED) -> np.random.Generator:
    """Call before making a network. One thread, since sums depend on how they are shared out."""
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    return np.random.default_rng(seed)


def tensor(values: ArrayLike) -> Any:
    return torch.from_numpy(np.ascontiguousarray(values, np.float32))


def perceptron(*sizes: int) -> Any:
    layers = [
        layer
        for inputs, outputs in pairwise(sizes)
        for layer in (torch.nn.Linear(inputs, outputs), torch.nn.SiLU())
    ]
    return torch.nn.Sequential(*layers[:-1])


def fit(
    network: Any,
    loss: Callable[[Ints], Any],
    draw: Callable[[], Ints],
    check: Callable[[], float] | None = None,
    *,
    epochs: int,
    batch: int = 256,
    rate: float = 3e-3,
    decay: float = 1e-2,
    patience: int = 5,
) -> None:
    """AdamW, with the rate falling along a cosine.

    `draw` gives one epoch's rows in order, and `loss` the loss of some of them. With a `check`, where
    higher is better, training stops once it has not risen for `patience` epochs, and keeps its best weights.
    """
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
    best_score, best_epoch, best_weights = -np.inf, 0, None
    for epoch in range(epochs):
        network.train()
        rows = draw()
        for start in range(0, len(rows), batch):
            optimiser.zero_grad()
            loss(rows[start : start + batch]).backward()
            optimiser.step()
        schedule.step()
        network.eval()
        if check and (score := check()) > best_score:
            best_score, best_epoch, best_weights = score, epoch, deepcopy(network.state_dict())
        if check and epoch - best_epoch >= patience:
            break
    if best_weights:
        network.load_state_dict(best_weights)


def predict(network: Any, *inputs: ArrayLike, batch: int = 512) -> Floats:
    with torch.no_grad():
        parts = zip(*(tensor(values).split(batch) for values in inputs), strict=True)
        return np.concatenate([network(*part).numpy() for part in parts], dtype=np.float64)


def to_onnx(network: Any, inputs: Sequence[ArrayLike], free_axes: Sequence[Mapping[int, str]] = ()) -> bytes:
    """The first axis of every input may have any length; `free_axes` names more, for each input."""
    names = [f"input_{number}" for number in range(len(inputs))]
    axes = {name: {0: "rows"} for name in names}
    for name, more in zip(names, free_axes, strict=False):
        axes[name].update(more)
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The tracing exporter stores no paths of source files, which the newer one does.
        torch.onnx.export(
            network.eval(),
            tuple(map(tensor, inputs)),
            file,
            input_names=names,
            dynamic_axes=axes,
            dynamo=False,
        )
    return file.getvalue()


def ship(
    name: str, network: Any, made_up: Sequence[ArrayLike], free_axes: Sequence[Mapping[int, str]] = ()
) -> None:
    """Write the model, and PyTorch's outputs for its test. No real tracking may be among the inputs."""
    (ROOT / "models" / f"{name}.onnx").write_bytes(to_onnx(network, made_up, free_axes))
    saved: dict[str, Any] = {f"input_{n}": np.asarray(values, np.float32) for n, values in enumerate(made_up)}
    np.savez_compressed(ROOT / "tests/models" / f"{name}.npz", output=predict(network, *made_up), **saved)
