"""Optimization runs: tell and ask, the frontier, and conditional models."""

from collections.abc import Iterator
from functools import partial

import numpy as np

import latentopt as lo

from ..case import Case, Peer
from ..inputs import Array, Setting, ripples, size
from ..peers import optimizers
from .kinds import derivatives, flags


def history(setting: Setting, count: int, variables: int) -> tuple[Array, Array]:
    points = setting.rng.random((count, variables))
    return points, np.array([[ripples(z)] for z in points])


def ask(setting: Setting) -> Iterator[Case]:
    sizes = setting.pick([(23, 2, 6), (101, 12, 6)], [(307, 12, 4), (1_009, 12, 2), (5_003, 30, 4)])
    for count, variables, steps in sizes:
        points, values = history(setting, count, variables)
        case = partial(Case, f"{size(count, variables)} results", x=setting.store(points), y=setting.store(values))
        yield case("tell them all", "tell", threads=[1])
        if count > 2_000:  # an ask of Optuna's would take minutes
            yield case("ask and tell", "ask", steps=steps, limit=2)
            continue
        journal = setting.path(".jsonl")
        optimizer = lo.Optimizer([(0, 1)] * variables, journal=journal)
        for z, value in zip(points, values, strict=True):
            optimizer.add(z, value)
        peers = [Peer("Optuna", partial(optimizers.with_optuna, points), target=10 if count > 100 else 2)]
        if count < 200:  # beyond that these two take seconds
            peers.append(Peer("egobox", partial(optimizers.with_egobox, points)))
            peers.append(Peer("BoTorch", partial(optimizers.with_botorch, points)))
        note = "the command only asks, from a journal; egobox always uses every core"
        yield case("ask and tell", "ask", steps=steps, peers=peers, command=["ask", journal], note=note)


def results(setting: Setting, count: int, runs: int) -> tuple[Array, Array]:
    """Values, and the id of each one's run."""
    return setting.rng.random((count, 1)), setting.rng.integers(runs, size=(count, 1))


def frontier(setting: Setting) -> Iterator[Case]:
    for count, runs in setting.pick([(1_009, 7)], [(120_011, 301)]):
        values, ids = results(setting, count, runs)
        table = setting.path(".csv")
        columns = np.hstack([values, ids, setting.rng.random((count, 2))])
        np.savetxt(table, columns, "%.8g", ",", header="value,run,a,b", comments="")
        options = {"minimize": "value", "run-column": "run", "variables": "a,b", "kind": "pca", "latent-dim": 1}
        command = ["frontier", table, *flags(options), "-o", setting.path(".lopt")]
        case = partial(Case, f"{count:,} results of {runs} runs", x=setting.store(values), y=setting.store(ids))
        yield case("frontier", "frontier", command=command, note="the command also reads a CSV file and trains `pca`")


def conditional(setting: Setting) -> Iterator[Case]:
    """The conditions explain most of a design, and two hidden variables the rest."""
    for count, width, d, k in setting.pick([(203, 7, 3, 1)], [(4_001, 1_001, 23, 5)]):
        causes = setting.rng.random((count, k + 2))
        rows = np.tanh(causes * ([1] * k + [0.2] * 2) @ setting.rng.normal(size=(k + 2, width)))
        x, y, model, given = setting.store(rows), setting.store(causes[:, :k]), *map(setting.path, [".lopt"] * 2)
        subject, options = f"`pca` {size(count, width)}, {d}, on {k}", {"kind": "pca", "latent_dim": d}
        command = ["train", x, "--conditions", y, *flags(options), "-o", setting.path(".lopt")]
        yield Case(subject, "train", "train_given", x=x, y=y, options=options, keep=model, command=command)

        new = setting.rng.uniform(0.1, 0.9, (101, k))
        case, one = partial(Case, subject, model=model), setting.store(new[:1])
        command = ["decode", "-m", model, "--given", ",".join(map(str, new[0])), "--json"]
        yield case("predict", "predict", x=one, room=width, command=command)
        yield case(f"predict {len(new)}", "predict", x=setting.store(new), room=len(new) * width)
        yield case("given", "given", x=one, keep=given)
        yield from derivatives(setting, f"{subject}, given", given, lo.load(given).latent_dim, [width])
