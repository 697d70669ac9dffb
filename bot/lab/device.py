"""Worlds as tensors, so that the simulator's kernels run wherever PyTorch does.

On a GPU a round is dealt, played and learned from without ever leaving it. That needs the
`numba-cuda` package; without it, or without a GPU, everything runs on the CPU.
"""

import warnings
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
import torch
from torch import Tensor

from bot.ai.compiled import Kernel, add_bit_methods
from bot.ai.world import WORLD, Worlds

DEVICE = torch.device("cuda" if torch.cuda.is_available() and find_spec("numba_cuda") else "cpu")

if DEVICE.type == "cuda":
    from numba import cuda
    from numba.cuda import extending

    add_bit_methods(extending)
    # The last rounds of a batch to finish are always too few to fill the GPU.
    warnings.filterwarnings("ignore", message=".*under-utilization")

_THREADS_A_BLOCK = 64
_WORLD_WORD = torch.float64
"""Worlds are rows of this type. Nothing else here has it, which is how `run` knows them."""


def to_tensor(worlds: Worlds) -> Tensor:
    return torch.from_numpy(worlds.view(np.float64).reshape(len(worlds), -1)).to(DEVICE, copy=True)


def to_worlds(worlds: Tensor) -> Worlds:
    records: Worlds = worlds.cpu().numpy().view(WORLD)[:, 0]
    return records


def field(worlds: Tensor, *path: str) -> Tensor:
    """A view of a 64-bit field of `WORLD`, such as `"turn"` or `"rules", "players"`."""
    kind, offset = WORLD, 0
    for name in path:
        kind, within = kind.fields[name][:2]  # type: ignore[index]
        offset += within
    return worlds.view(torch.int64)[:, offset // 8]


def run(kernel: Kernel, *tensors: Tensor) -> None:
    if DEVICE.type == "cpu":
        kernel(*(to_worlds(t) if t.dtype == _WORLD_WORD else t.numpy() for t in tensors))
    elif rows := len(tensors[0]):
        blocks = -(-rows // _THREADS_A_BLOCK)
        _for_gpu(kernel)[blocks, _THREADS_A_BLOCK](tuple(map(_gpu_array, tensors)))


def fast_arithmetic() -> torch.autocast:
    """bfloat16 is several times as fast where the hardware has it, and far slower where not."""
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=has_bfloat16())


@cache
def has_bfloat16() -> bool:
    if DEVICE.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    features = torch.cpu.get_capabilities()
    return any(features.get(name) for name in ("avx512_bf16", "amx_bf16", "bf16"))


@cache
def _for_gpu(kernel: Kernel) -> Any:
    for_row = kernel.for_row

    def one_thread(arrays: Any) -> None:
        i = cuda.grid(1)
        if i < len(arrays[0]):
            for_row(i, *arrays)

    return cuda.jit(one_thread)


def _gpu_array(tensor: Tensor) -> Any:
    """The same memory, as Numba sees it. Both libraries use the default stream, so none waits."""
    assert tensor.is_contiguous()
    interface = dict(tensor.__cuda_array_interface__)
    if tensor.dtype == _WORLD_WORD:
        interface |= {"shape": (len(tensor),), "typestr": WORLD, "strides": None}
    return cuda.from_cuda_array_interface(interface, owner=tensor, sync=False)
