"""What is to be timed, and what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

HOSTS = "Go", "C", "Fortran", "Python"
COMMAND = "Command"


@dataclass(frozen=True)
class Peer:
    name: str
    prepare: Callable[[], Callable[[], object]]  # gives the call; only that is timed
    unlike: str = ""  # how its work differs from ours
    target: float | None = 2  # how many times as fast we mean to be


@dataclass(frozen=True)
class Case:
    """One operation of the hosts' drivers on one input."""

    subject: str
    name: str
    operation: str
    model: Path | None = None
    x: Path | None = None
    y: Path | None = None
    path: Path | None = None  # that the operation reads or writes
    room: int = 1  # numbers in the result
    options: Mapping[str, object] = field(default_factory=dict)
    keep: Path | None = None  # for the model that the operation makes
    expect: float | None = None  # the result's sum, from an independent source

    hosts: Sequence[str] = HOSTS  # the first is always timed
    threads: Sequence[int] = (1, 2)
    command: Sequence[object] = ()  # the arguments of the command line that does the same
    peers: Sequence[Peer] = ()
    steps: int = 0  # for a call that changes its own state: the mean of so many, after a first, is taken

    limit: float | None = None  # the target in seconds, in every compiled host
    growth: tuple[float, float] | None = None  # of time and memory over the case before, as the method requires
    note: str = ""


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float  # that the call adds to its process at the peak; of a command, its whole peak
    allocations: int  # Go's


@dataclass
class Result:
    case: Case
    timings: dict[tuple[str, int], Timing] = field(default_factory=dict)  # by host or peer, and threads

    def ours(self, threads: int) -> Timing | None:
        return self.timings.get((self.case.hosts[0], threads))

    def lead(self, peer: Peer, threads: int) -> float:
        """How many times as fast we are: from Python, as the peers are, wherever that was timed."""
        ours = self.timings.get(("Python", threads), self.timings[self.case.hosts[0], threads])
        return self.timings[peer.name, threads].seconds / ours.seconds

    def fastest(self, threads: int) -> Peer | None:
        """Of the peers with a target, if there are any."""
        peers = [peer for peer in self.case.peers if peer.target] or self.case.peers
        return min(peers, key=lambda peer: self.timings[peer.name, threads].seconds, default=None)
