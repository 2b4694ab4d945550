"""The neural kinds as eager PyTorch in float64, with the layer shapes of a checkpoint and random weights.

They leave out the stretch of the input, the scaling of columns and the choice of an atlas's chart.
"""

import itertools
import json
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

Function = Callable[[Tensor], Tensor]
Call = Callable[[], object]


def widths(checkpoint: Path, network: str = "decoder") -> list[int]:
    """Of the first such network in a checkpoint, from its input to its output."""
    unpacked = subprocess.check_output(["zstd", "-dc", checkpoint])
    header = json.loads(unpacked[8 : 8 + int.from_bytes(unpacked[:8], "little")])
    prefix = min(name for name in header if name.endswith(f"{network}.skip")).removesuffix("skip")
    layers = [header[name]["shape"] for name in sorted(header) if name.startswith(f"{prefix}layer")]
    return [layers[0][0] - 1, *(outputs for _, outputs in layers)]


def random(*shape: int, dtype: torch.dtype = torch.float64) -> Tensor:
    return torch.randn(shape, dtype=dtype) / shape[0] ** 0.5


class Network:
    """Dense layers and a linear skip. Plain functions are faster than torch.nn's modules."""

    def __init__(self, widths: list[int], activation: Function, dtype: torch.dtype = torch.float64) -> None:
        self.matrices = [random(a, b, dtype=dtype) for a, b in itertools.pairwise(widths)]
        self.biases = [torch.zeros(width, dtype=dtype) for width in widths[1:]]
        self.skip, self.activation = 0.1 * random(widths[0], widths[-1], dtype=dtype), activation
        self.hidden = list(zip(self.biases[:-1], self.matrices[:-1], strict=True))

    def __call__(self, z: Tensor) -> Tensor:
        h = z
        for bias, matrix in self.hidden:
            h = self.activation(torch.addmm(bias, h, matrix))
        return torch.addmm(self.biases[-1], h, self.matrices[-1]).addmm_(z, self.skip)

    def parameters(self) -> list[Tensor]:
        return [*self.matrices, *self.biases, self.skip]


def section(network: Network, outputs: int, points: int) -> Function:
    """Camber and positive thickness in fixed bases. It gives the ordinates alone."""
    sizes = outputs // 2, outputs - outputs // 2
    bases = [random(size, points // 2 + 1) for size in sizes]

    def decode(z: Tensor) -> Tensor:
        camber, half = network(z).split(sizes, 1)
        camber, half = camber @ bases[0], functional.softplus(half) @ bases[1]
        return torch.cat([camber + half, camber - half], 1)

    return decode


def curve(network: Network, outputs: int, points: int) -> Function:
    """A rational Bezier curve, with learned weights and spacing."""
    n = min(32, points)
    modes, order = random(outputs - 3 * n, points + 1), torch.arange(n, dtype=torch.float64)
    powers, binomials = torch.stack([order, order.flip(0)]), -(order + 1).lgamma() - (n - order).lgamma()
    binomials -= binomials[0].clone()

    def decode(z: Tensor) -> Tensor:
        control, weights, series = network(z).split([2 * n, n, len(modes)], 1)
        t = functional.softplus(series @ modes).cumsum(1)
        t = t[:, :-1] / t[:, -1:]
        basis = functional.linear(torch.stack([t, 1 - t], 2).log(), powers.T, binomials).exp()
        weights = functional.softplus(weights)[..., None]
        drawn = basis @ torch.cat([control.reshape(-1, n, 2) * weights, weights], 2)
        return (drawn[..., :2] / drawn[..., 2:]).flatten(1)

    return decode


def decoder(kind: str, checkpoint: Path, width: int) -> tuple[Function, list[Tensor]]:
    """The map to designs of so many points or columns, and its weights."""
    shape = widths(checkpoint)
    if kind == "egan":  # whose last layer can hold the axes, at no cost
        shape[-1] = width
    network = Network(shape, functional.elu if kind in ("autoencoder", "atlas") else functional.silu)
    if kind in ("airfoil", "bezier"):
        return (section if kind == "airfoil" else curve)(network, shape[-1], width), network.parameters()
    if kind == "egan":
        return network, network.parameters()
    origin, axes = random(width), random(shape[-1], width)
    return lambda z: torch.addmm(origin, network(z), axes), [*network.parameters(), origin, axes]


def call(form: str, decode: Function, z: Tensor) -> Call:
    """The fastest forms found. A JVP by two backward passes beats the forward mode, and tracing gains nothing."""
    dx, leaf, d = torch.rand_like(decode(z)), z.clone().requires_grad_(), z.shape[1]
    jvp = torch.autograd.functional.jvp
    return {
        "decode": partial(decode, z),
        "jacobian": partial(jvp, decode, z[:1].repeat(d, 1), torch.eye(d, dtype=z.dtype)),
        "jacfwd": partial(torch.func.jacfwd(decode), z),
        "jvp": partial(jvp, decode, z, z),
        "vjp": lambda: torch.autograd.grad(decode(leaf), leaf, dx),
    }[form]
