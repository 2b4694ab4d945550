"""PyTorch trainers with the shapes, batches, steps and precision of the kinds egan and autoencoder."""

import torch
import torch._dynamo  # which an optimizer would import within its timed first call
from torch import Tensor
from torch.nn import functional

from ..inputs import Array
from .networks import Network


def scores(rows: Array, count: int) -> Tensor:
    """The leading principal scores of the standardized rows, at unit spread."""
    x = torch.from_numpy(rows)
    x = (x - x.mean(0)).div_(x.std(0))
    left, spreads, _ = torch.svd_lowrank(x, min(count, *x.shape))
    return left * spreads * (len(x) / spreads.square().sum()).sqrt()


def entropic_cost(a: Tensor, b: Tensor, blur: float = 0.05, iterations: int = 10) -> Tensor:
    """Between batches of clouds. Only the cost is differentiated, and not the plan."""
    cost = torch.cdist(a, b)
    kernel = (cost.detach() / -blur).softmax(2).clamp_min_(1e-18)
    rows = torch.ones(*cost.shape[:2], 1)
    for _ in range(iterations):
        columns = kernel.mT.bmm(rows).reciprocal_()
        rows = kernel.bmm(columns).reciprocal_()
    return (kernel * rows * columns.mT * cost).sum(2).mean()


def egan(rows: Array, widths: list[int], steps: int) -> None:
    """Two batches of 64 a step, in float32."""
    data = scores(rows, 128).float()
    generator = Network([*widths[:-1], data.shape[1]], functional.silu, torch.float32)
    optimizer = torch.optim.Adam([weight.requires_grad_() for weight in generator.parameters()], 3e-3, fused=True)
    for _ in range(steps):
        fake = generator(torch.empty(128, widths[0]).uniform_(-1, 1)).view(2, 64, -1)
        loss = entropic_cost(fake, data[torch.randint(len(data), (2, 64))]) - entropic_cost(fake, fake) / 2
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def autoencoder(rows: Array, widths: list[int], steps: int) -> None:
    """L-BFGS on all rows, in float64."""
    data = scores(rows, widths[-1])
    encoder, decoder = Network(widths[::-1], functional.elu), Network(widths, functional.elu)
    weights = [weight.requires_grad_() for weight in encoder.parameters() + decoder.parameters()]
    limits = {"max_iter": steps, "max_eval": 30 * steps, "tolerance_grad": 0, "tolerance_change": 0}
    optimizer = torch.optim.LBFGS(weights, history_size=20, line_search_fn="strong_wolfe", **limits)

    def loss() -> Tensor:
        optimizer.zero_grad()
        value = ((decoder(encoder(data)) - data).square().sum(1) + 1e-5).sqrt().mean().log()
        value.backward()
        return value

    optimizer.step(loss)
