"""Times a case in each language, on the command line, and with each peer. Linux only."""

import ctypes
import math
import os
import resource
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch
from threadpoolctl import ThreadpoolController

from .case import COMMAND, Case, Peer, Result, Timing
from .host import Host, environment

TURNS = 4
TURN = 0.012  # seconds, over which the trip through a driver's pipe is spread
ENOUGH = 0.15  # seconds, after which no more turns are taken


@dataclass
class Bench:
    build: Path
    long: float  # seconds, from which a call is run once, and only from its first host
    cpu_time: bool
    hosts: dict[tuple[str, int], Host] = field(default_factory=dict)
    pools: ThreadpoolController = field(default_factory=ThreadpoolController)

    def measure(self, case: Case) -> Result:
        case = replace(case, threads=[1]) if self.cpu_time else case
        result, sums = Result(case), {}
        for threads in case.threads:
            for name in case.hosts:
                host = self.host(name, threads)
                host.prepare(case)
                timing = result.timings[name, threads] = self.time_host(case, host)
                sums[name, threads] = host.ask("sum")
                if case.keep and not case.keep.exists():
                    host.ask("keep", case.keep)
                if name == case.hosts[0] and timing.seconds > self.long:
                    break
            else:
                if case.command:
                    result.timings[COMMAND, threads] = self.time_command(case, threads)
            for peer in case.peers:
                result.timings[peer.name, threads] = self.time_peer(case, peer, threads)
        check(sums, case.expect)
        return result

    def host(self, name: str, threads: int) -> Host:
        if (name, threads) not in self.hosts:
            self.hosts[name, threads] = Host(name, threads, self.build)
        return self.hosts[name, threads]

    def close(self) -> None:
        """Ends the drivers. Others start when they are needed."""
        while self.hosts:
            self.hosts.popitem()[1].close()

    def time_host(self, case: Case, host: Host) -> Timing:
        alone = self.long if host.name in ("Go", "Python") else ENOUGH  # those two are set beside the peers
        return self.time(case, lambda runs: int(host.ask("run", runs)), host.process.pid, alone)

    def time_command(self, case: Case, threads: int) -> Timing:
        """GNU time is between, since a child of this process would start with its peak memory."""
        line = ["time", "-f", "%M", self.build / "latentopt", "--quiet", "--force", *map(str, case.command)]
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "env": environment(threads)}
        peaks = []

        def run(runs: int) -> int:
            for _ in range(runs):
                done = subprocess.run(line, text=True, **options)
                if done.returncode:
                    raise RuntimeError(done.stderr)
                peaks.append(int(done.stderr.split()[-1]) * 1024 / 1e6)
            return 0

        return replace(self.time(case, run, os.getpid(), ENOUGH), megabytes=max(peaks))

    def time_peer(self, case: Case, peer: Peer, threads: int) -> Timing:
        def run(runs: int) -> int:
            for _ in range(runs):
                call()
            return 0

        torch.set_num_threads(threads)
        with self.pools.limit(limits=threads):
            call = peer.prepare()
            ctypes.CDLL(None).malloc_trim(0)  # as the Go driver gives its garbage back
            timing = self.time(case, run, os.getpid(), self.long)
        while threads > 1 and spinning():
            pass
        return timing

    def time(self, case: Case, run: Callable[[int], int], pid: int, alone: float) -> Timing:
        """The least time a call over a few turns. The cold first call stands alone only from so many seconds."""

        def turn(runs: int) -> tuple[float, int]:
            start = self.clock(pid)
            allocations = run(runs)
            return (self.clock(pid) - start) / runs, allocations

        Path(f"/proc/{pid}/clear_refs").write_text("5")  # the peak starts anew
        before, begun = peak(pid), self.clock(pid)
        turns = [turn(1)]
        added = peak(pid) - before
        if case.steps:
            turns = [turn(case.steps)]
        elif turns[0][0] < alone:
            for _ in range(TURNS):
                turns.append(turn(math.ceil(TURN / min(turns)[0])))
                if self.clock(pid) - begun > ENOUGH:
                    break
        return Timing(min(turns)[0], max(added, 0), min(allocations for _, allocations in turns))

    def clock(self, pid: int) -> float:
        if not self.cpu_time:
            return time.perf_counter()
        return time.clock_gettime(~pid << 3 | 2) + children(pid)  # Linux's clock of a process


def children(pid: int) -> float:
    """The processor seconds of a process's ended children. Another process's come only in ticks."""
    if pid == os.getpid():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[15:17])) / os.sysconf("SC_CLK_TCK")


def peak(pid: int) -> float:
    """Resident megabytes."""
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def spinning() -> bool:
    """Whether a peer's idle threads still wait on a core, which they would take from the next side."""
    start = time.process_time()
    time.sleep(0.005)
    return time.process_time() - start > 0.002


def check(sums: dict[tuple[str, int], float], expect: float | None) -> None:
    first = next(iter(sums.values()))
    if not all(math.isclose(value, first, rel_tol=1e-9) for value in sums.values()):
        raise RuntimeError(f"the hosts' results differ: {sums}")
    if expect is not None and not math.isclose(first, expect, rel_tol=1e-5):
        raise RuntimeError(f"the result is {first}, and the peer's is {expect}")
