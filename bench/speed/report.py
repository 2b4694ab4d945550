"""The results as Markdown: each part in full, and a summary that ends with the gaps."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from . import gaps
from .case import COMMAND, HOSTS, Result
from .parts.kinds import KINDS
from .table import duration, figure, table, times

LEGEND = """\
A pair of figures is for one thread / two. Sizes are designs, points or columns, and latent variables. A lead is the
fastest peer's time over ours from Python, or from Go for a call that is timed there alone; † marks a peer whose work
differs. MB is what one call adds to its process at the peak; a command's time and MB are those of its whole process.
A call that is long from Go is not repeated from the others. The gaps excuse no peer for being inside BLAS.

"""
UNLIKE = "†"


def across(result: Result, side: str) -> str:
    timings = (result.timings.get((side, threads)) for threads in result.case.threads)
    return duration(*(timing and timing.seconds for timing in timings))


def memory(result: Result, side: str) -> str:
    sizes = [timing.megabytes for (name, _), timing in result.timings.items() if name == side]
    return f"{max(sizes):,.0f}" if sizes and max(sizes) >= 1 else ""


def leads(result: Result, threads: Sequence[int]) -> str:
    peers = [result.fastest(n) for n in threads]
    if not peers[0]:
        return ""
    found = " / ".join(times(result.lead(peer, n)) for peer, n in zip(peers, threads, strict=True))
    return found + UNLIKE * any(peer.unlike for peer in peers)


def row(result: Result, hosts: Sequence[str]) -> dict[str, str]:
    case, peer = result.case, result.fastest(1)
    cells = {"Input": case.subject, "Operation": case.name, **{host: across(result, host) for host in hosts}}
    cells["Peers"] = "; ".join(f"{p.name} {across(result, p.name)}" for p in case.peers)
    cells["Lead"] = leads(result, case.threads)
    return cells | {"MB": memory(result, case.hosts[0]), "Peer's MB": memory(result, peer.name) if peer else ""}


def notes(results: Sequence[Result]) -> str:
    lines = [f"- {r.case.name}: {r.case.note}." for r in results if r.case.note]
    lines += [f"- {UNLIKE} {r.case.name}: {peer.unlike}." for r in results for peer in r.case.peers if peer.unlike]
    return "\n".join(dict.fromkeys(lines)) + "\n\n" if lines else ""


def part(name: str, results: Sequence[Result]) -> str:
    def extras(result: Result) -> dict[str, str]:
        go = [result.timings.get(("Go", threads)) for threads in result.case.threads]
        counts = " / ".join(f"{timing.allocations:,}" for timing in go if timing)
        return {"Command's MB": memory(result, COMMAND), "Go's allocations": counts}

    return table(name, (row(r, [*HOSTS, COMMAND]) | extras(r) for r in results)) + notes(results)


def kinds(results: Sequence[Result]) -> str:
    """A row for each model, and a column for each operation."""

    def rows(names: Sequence[str], most_threads: int) -> Iterator[dict[str, str]]:
        for subject, group in itertools.groupby(results, lambda r: r.case.subject):
            cells = {"Model": subject}
            for r in (r for r in group if r.case.name in names):
                lead = leads(r, threads := r.case.threads[:most_threads])
                cells[r.case.name] = duration(*(r.ours(n).seconds for n in threads)) + (f" ({lead})" if lead else "")
                if r.case.name == "train":
                    cells["MB"] = memory(r, "Go")
            yield cells

    single = "decode", "Jacobian", "JVP", "VJP", "encode", "save", "load"
    long = "train", "decode a batch", "encode a batch"
    return (
        table("One call from Go on one thread, and the lead", rows(single, 1))
        + table("Long calls from Go, and the lead", rows(long, 2))
        + notes(results)
    )


def scaling(results: Sequence[Result]) -> str:
    def cells(before: Result, after: Result) -> dict[str, str]:
        a, b, (time, space) = before.ours(1), after.ours(1), gaps.growth(before, after)
        return {
            "Operation": after.case.name,
            "From": before.case.subject,
            "To": after.case.subject,
            "Time": f"{duration(a.seconds)} to {duration(b.seconds)}: {times(time)}",
            "MB": f"{a.megabytes:,.0f} to {b.megabytes:,.0f}: {times(space)}",
            "The method's growth": " and ".join(map(times, after.case.growth)),
        }

    pairs = (pair for pair in itertools.pairwise(results) if pair[1].case.growth)
    return table("Ten times the input", itertools.starmap(cells, pairs))


def missed(results: Sequence[Result]) -> str:
    def cells(gap: gaps.Gap, others: int) -> dict[str, str]:
        case, factor = gap.result.case, "" if gap.target == gaps.UNALLOCATED else figure(gap.factor)
        subject = case.subject + (f", and {others} more" if others else "")
        return {"Input": subject, "Operation": case.name, "Target": gap.target, "Found": gap.found, "Short by": factor}

    found = gaps.ranked(results)
    unlike = table("Gaps to peers whose work differs", (cells(*row) for row in found if row[0].unlike))
    return unlike + (table("Gaps, worst first", (cells(*row) for row in found if not row[0].unlike)) or "No gaps.\n")


def summary(parts: Mapping[str, Sequence[Result]]) -> str:
    text = kinds([result for kind in KINDS for result in parts.get(kind, ())])
    for name, results in parts.items():
        if name == "scaling":
            text += scaling(results)
        elif name not in KINDS:
            hosts = [*HOSTS, COMMAND] if name == "builtin" else ["Go"]
            text += table(name, (row(result, hosts) for result in results)) + notes(results)
    return text + missed([result for results in parts.values() for result in results])
