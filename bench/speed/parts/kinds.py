"""Each kind of model: training, the checkpoint, and every call on the trained model."""

import functools
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch

from ..case import Case, Peer
from ..inputs import Array, Setting, airfoils, sheet, size
from ..peers import networks, spectral, trainers

KINDS = "airfoil", "bezier", "egan", "pca", "kpca", "autoencoder", "atlas"
UNPACKED = "the peer's file is neither compressed, checked nor synced to the disk"
TRAINING = {
    "airfoil": "small neural models take 301 steps, and large ones but `autoencoder` their default",
    "egan": "the peer of `egan` has the same batches and steps, with Adam and no dependency term",
    "kpca": "both sides search nine pairs of `gamma` and `ridge` for the small `kpca`, and are given one for the large",
    "autoencoder": "`autoencoder` and its peer take 301 steps, to which we add two fifths to try a second start",
}


@dataclass(frozen=True)
class Size:
    count: int
    width: int  # points or columns
    latent_dim: int
    batch: int  # of a decode
    unseen: int  # designs to encode

    def __str__(self) -> str:
        return f"{size(self.count, self.width)}, {self.latent_dim}"


CONTOURS = [Size(301, 77, 5, 1_009, 37)], [Size(12_007, 153, 50, 4_001, 22)]
ROWS = [Size(203, 3, 2, 10_007, 101)], [Size(1_009, 10_000, 50, 401, 10)]
SIZES = {"airfoil": CONTOURS, "bezier": CONTOURS, "pca": ([Size(203, 2, 2, 10_007, 101)], ROWS[1])}


def designs(kind: str, count: int, width: int) -> Array:
    return airfoils(count, width) if kind in ("airfoil", "bezier") else sheet(count, width, 1 + (kind == "atlas"))


def flags(options: Mapping[str, object]) -> list[str]:
    return [f"--{name}={value}" for name, value in options.items()]


def derivatives(
    setting: Setting,
    subject: str,
    model: Path,
    latent_dim: int,
    shape: Sequence[int],
    peers: Callable[[str, Array], Sequence[Peer]] = lambda operation, z: (),
    limit: float | None = None,
) -> Iterator[Case]:
    """Decode and its derivatives at one point. The limit is the decode's."""
    z, numbers = setting.rng.uniform(0.1, 0.9, (1, latent_dim)), int(np.prod(shape))
    point, dx = setting.store(z), setting.store(setting.rng.random((1, *shape)))
    case, command = partial(Case, subject, model=model, x=point), ["decode", "-m", model, point, "--json"]
    yield case("decode", "decode", room=numbers, peers=peers("decode", z), command=command, limit=limit)
    yield case("Jacobian", "jacobian", room=numbers * latent_dim, peers=peers("jacobian", z))
    yield case("JVP", "jvp", y=point, room=numbers, peers=peers("jvp", z))
    yield case("VJP", "vjp", y=dx, room=latent_dim, peers=peers("vjp", z))


def batch(setting: Setting, subject: str, name: str, model: Path, z: Array, numbers: int, peers: list[Peer]) -> Case:
    points = setting.store(z)
    command = ["decode", "-m", model, points, "-o", setting.path(".npy")]
    return Case(subject, name, "decode", model, points, room=len(z) * numbers, peers=peers, command=command)


class Scikit:
    """The peers of pca and kpca, and the options that make our search the same."""

    def __init__(self, kind: str, rows: Array, latent_dim: int) -> None:
        search = rows.size < 10_000  # scikit-learn's takes minutes on the large input
        gammas = [g / rows.shape[1] for g in ((0.1, 0.5, 2.5) if search else (0.5,))]
        ridges = [1e-4, 1e-2, 1.0] if search else [1e-2]
        self.kind, self.rows = kind, rows
        self.pipeline = spectral.pca(latent_dim) if kind == "pca" else spectral.kpca(latent_dim, gammas, ridges)
        lists = {"gamma": gammas, "ridge": ridges} if kind == "kpca" else {}
        self.options = {name: ",".join(map(str, values)) for name, values in lists.items()}

    def __call__(self, operation: str, argument: Array | Path | None = None) -> list[Peer]:
        """Training comes first, and leaves the pipeline fitted."""
        fitted = self.pipeline
        calls = {
            "train": (partial(fitted.fit, self.rows), ""),
            "save": (lambda: argument.write_bytes(pickle.dumps(fitted)), UNPACKED),
            "load": (lambda: pickle.loads(argument.read_bytes()), UNPACKED),
            "decode": (partial(fitted.inverse_transform, argument), ""),
            "encode": (partial(fitted.transform, argument), "`transform` is one pass; we seek the nearest point"),
        }
        if operation not in calls:
            return []
        call, unlike = calls[operation]
        return [Peer("scikit-learn", lambda: call, "" if (operation, self.kind) == ("encode", "pca") else unlike)]


class Torch:
    """The peers of a neural kind, which take their shapes from our trained model, and the options for equal steps."""

    def __init__(self, kind: str, rows: Array, model: Path, width: int) -> None:
        self.kind, self.rows, self.model = kind, rows, model
        self.decoder = functools.cache(partial(networks.decoder, kind, model, width))
        steps = 301 if len(rows) < 1000 else {"egan": 2000, "autoencoder": 301}.get(kind)
        self.options = {"steps": steps} if steps else {}

    def __call__(self, operation: str, argument: Array | Path | None = None) -> list[Peer]:
        def train() -> networks.Call:
            trainer = getattr(trainers, self.kind)
            return partial(trainer, self.rows, networks.widths(self.model), self.options["steps"])

        def evaluate(form: str) -> networks.Call:
            return networks.call(form, self.decoder()[0], torch.from_numpy(argument))

        match operation:
            case "train" if self.kind in ("egan", "autoencoder"):
                return [Peer("PyTorch", train)]
            case "save":
                return [Peer("PyTorch", lambda: partial(torch.save, self.decoder()[1], argument), UNPACKED)]
            case "load":
                return [Peer("PyTorch", lambda: partial(torch.load, argument), UNPACKED)]
            case "decode" | "jacobian" | "jvp" | "vjp":
                forms = {"PyTorch": operation} | ({"jacfwd": "jacfwd"} if operation == "jacobian" else {})
                return [Peer(name, partial(evaluate, form)) for name, form in forms.items()]
        return []


def cases(kind: str, setting: Setting) -> Iterator[Case]:
    contours = kind in ("airfoil", "bezier")
    for s in setting.pick(*SIZES.get(kind, ROWS)):
        rows, unseen = np.split(designs(kind, s.count + s.unseen, s.width), [s.count])
        subject, model, data = f"`{kind}` {s}", setting.path(".lopt"), setting.store(rows)
        shape = (193, 2) if kind == "airfoil" else rows.shape[1:]
        peers = Scikit(kind, rows, s.latent_dim) if "pca" in kind else Torch(kind, rows, model, shape[0])
        options = {"kind": kind, "latent_dim": s.latent_dim, **peers.options}
        case, copy = partial(Case, subject), setting.path(".lopt")
        command = ["train", data, *flags(options), "-o", copy]
        more = {"peers": peers("train"), "command": command, "note": TRAINING.get(kind, "")}
        yield case("train", "train", x=data, options=options, keep=model, **more)

        case, theirs = partial(case, model=model), setting.path(".peer")
        yield case("save", "save", path=copy, peers=peers("save", theirs))
        yield case("load", "load", path=model, peers=peers("load", theirs), command=["inspect", model])

        yield from derivatives(setting, subject, model, s.latent_dim, shape, peers)
        z = setting.rng.random((s.batch, s.latent_dim))
        yield batch(setting, subject, "decode a batch", model, z, int(np.prod(shape)), peers("decode", z))

        one, several = setting.store(unseen[:1]), setting.store(unseen)
        for name, x, count in ("encode", one, 1), ("encode a batch", several, s.unseen):
            limit = 1e-3 if contours and count == 1 else None
            more = {"peers": peers("encode", unseen[:count]), "command": ["encode", x, "-m", model], "limit": limit}
            yield case(name, "encode", x=x, room=count * s.latent_dim, **more)
        yield case("around", "around", x=one, command=["decode", "-m", model, "--around", one, "--json"])
        command = ["evaluate", several, "-m", model, "--samples=101"]
        yield case("evaluate", "evaluate", x=several, options={"samples": 101}, command=command)
