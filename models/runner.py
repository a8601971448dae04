"""Runs the ONNX files in this folder. Each has a card of the same name, ending in `.md`."""

import os
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import ArrayLike, NDArray

Model = Callable[..., NDArray[np.float64]]
"""Takes an array for each of the file's inputs, in order, and gives its last output."""


@cache
def load(name: str) -> Model:
    return from_bytes(files(__package__).joinpath(f"{name}.onnx").read_bytes())


def from_bytes(onnx: bytes) -> Model:
    # onnxruntime reports usage by default. Only this, set before it loads, stops its uploader and device id.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # for builds that report through Windows' own tracing
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the models are too small to gain from a pool of threads
    session = onnxruntime.InferenceSession(onnx, options, providers=["CPUExecutionProvider"])
    names = [entry.name for entry in session.get_inputs()]

    def run(*inputs: ArrayLike) -> NDArray[np.float64]:
        feed = {name: np.asarray(values, np.float32) for name, values in zip(names, inputs, strict=True)}
        return np.asarray(session.run(None, feed)[-1], np.float64)

    return run
