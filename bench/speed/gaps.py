"""The targets that results miss."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .case import Result
from .table import duration, times

TWO_THREADS = 1.7
LONG_CALL = 0.02  # seconds, from which a second thread is to pay
UNALLOCATED = "no allocation"
INTO_A_BUFFER = "decode", "jacobian", "jvp", "vjp"
SLACK = 1.25  # over a method's growth, for noise and caches
HEAP = 4  # megabytes, below which Go's heap does not follow what it holds


@dataclass(frozen=True)
class Gap:
    factor: float  # by which the target is missed
    result: Result
    target: str
    found: str
    unlike: str = ""


def growth(before: Result, after: Result) -> tuple[float, float]:
    """Of time and of memory."""
    a, b = before.ours(1), after.ours(1)
    return b.seconds / a.seconds, max(b.megabytes, HEAP) / max(a.megabytes, HEAP)


def shortfalls(result: Result) -> Iterator[Gap]:
    case, one, two = result.case, result.ours(1), result.ours(2)
    for threads in case.threads:
        on = f"on {threads} thread{'s' * (threads > 1)}"
        if (peer := result.fastest(threads)) and peer.target:
            lead = result.lead(peer, threads)
            found = f"{times(lead)} {peer.name} {on}"
            yield Gap(peer.target / lead, result, f"{times(peer.target)} the peer", found, peer.unlike)
        if case.operation in INTO_A_BUFFER and (count := result.ours(threads).allocations):
            yield Gap(1 + 1e-9 * count, result, UNALLOCATED, f"{count} {on}")  # ranked after the times
    if two and one.seconds >= LONG_CALL:
        gain = one.seconds / two.seconds
        yield Gap(TWO_THREADS / gain, result, f"{times(TWO_THREADS)} on two threads", times(gain))
    for (host, _), timing in result.timings.items():
        if case.limit and host in ("Go", "C", "Fortran"):
            found = f"{duration(timing.seconds)} from {host}"
            yield Gap(timing.seconds / case.limit, result, f"under {duration(case.limit)}", found)


def ranked(results: Sequence[Result]) -> list[tuple[Gap, int]]:
    """Worst first, one for each case and target.

    Allocations and unlike peers recur from input to input, so an operation has only its worst, and the count of others.
    """
    gaps = [gap for result in results for gap in shortfalls(result)]
    for before, after in itertools.pairwise(results):
        if after.case.growth:
            for what, found, due in zip(("time", "memory"), growth(before, after), after.case.growth, strict=True):
                if found > SLACK * due:
                    gaps.append(Gap(found / due, after, f"{times(due)} the {what}", times(found)))
    groups: dict[tuple[object, str], list[Gap]] = {}
    for gap in sorted(gaps, key=lambda gap: -gap.factor):
        if gap.factor > 1:
            key = gap.result.case.name if gap.unlike or gap.target == UNALLOCATED else id(gap.result)
            groups.setdefault((key, gap.target + gap.unlike), []).append(gap)
    return [(group[0], len({id(gap.result) for gap in group}) - 1) for group in groups.values()]
