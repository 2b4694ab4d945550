"""The loop over ask and tell, on the caller's thread or on an executor's workers."""

from __future__ import annotations

import contextlib
import numbers
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any

from ._calls import progress_bar
from ._library import Array, MissingFileError
from ._optimizer import Optimizer, Space
from ._trial import Result, Trial

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Objective = Callable[..., Any]
Settle = Callable[[Trial, Callable[[], Any]], None]


class _Attached(Optimizer):
    """The run that an exception carries. It pickles as None, so that the exception can leave a worker process."""

    def __reduce__(self) -> tuple[Callable[[], None], tuple[()]]:
        return type(None), ()


def minimize(
    fun: Objective,
    space: Space | Optimizer,
    *,
    maxfev: int = 100,
    executor: Executor | None = None,
    workers: int | None = None,
    catch: type[Exception] | tuple[type[Exception], ...] = (),
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Run fun(x), or with extra variables fun(x, extra), until the run has maxfev results in all.

    fun returns a value, (value, [constraints]), or the outputs that the option `outputs` names. NaN is a failed run,
    and so is an exception of a class in `catch`. Any other exception arrives as itself, after the runs in progress
    have been told. It carries the run as `latentopt_optimizer`, which may be passed as the space to go on.

    With `workers`, that many runs go at once: on the executor, or else on threads. By default it is the size of
    the executor's pool, or with no executor 1. Options are those of `Optimizer`.
    """
    if workers is None and (workers := 1 if executor is None else getattr(executor, "_max_workers", None)) is None:
        raise ValueError(f"{type(executor).__name__} has no fixed size: give workers, the count of runs at a time")
    for name, count in ("maxfev", maxfev), ("workers", workers):
        if not (isinstance(count, numbers.Real) and float(count) >= 1 and count % 1 == 0):
            raise ValueError(f"{name} must be a whole number of at least 1, got {count!r}")
    if not callable(fun):
        raise ValueError(f"fun must be a function, got {fun!r:.60}")
    if isinstance(space, Optimizer) and options:
        raise ValueError(f"an optimizer has its options already, and cannot take {', '.join(options)}")
    optimizer = space if isinstance(space, Optimizer) else Optimizer(space, **options)
    left = max(0, int(maxfev) - optimizer._summary()["nfev"])
    trials = islice(_trials(optimizer), left)
    failures = (*(catch if isinstance(catch, tuple) else (catch,)), *_lost_worker())

    with progress_bar("minimize", progress) as bar:

        def settle(trial: Trial, result: Callable[[], Any]) -> None:
            try:
                value = result()
            except failures as error:
                optimizer.fail(trial.id, repr(error))
            else:
                _tell(optimizer, trial, value)
            if bar is not None:
                best, bar.total = optimizer.best, left
                bar.set_postfix_str(f"best {best.value:.6g}" if best else "", refresh=False)
                bar.update()

        try:
            if executor is None and workers == 1:
                for trial in trials:
                    settle(trial, lambda: fun(*_arguments(trial)))  # noqa: B023 (called at once)
            else:
                _spread(fun, trials, settle, executor, int(workers))
        except BaseException as error:
            vars(error)["latentopt_optimizer"] = _Attached(optimizer._handle)
            raise
    return optimizer.result


def _trials(optimizer: Optimizer) -> Iterator[Trial]:
    """The loop owns its runs, so it takes up those that an earlier sitting left pending."""
    yield from optimizer.pending
    while True:
        yield optimizer.ask()


def _tell(optimizer: Optimizer, trial: Trial, value: Any) -> None:
    try:
        optimizer.tell(trial.id, value)
    except MissingFileError:
        raise
    except ValueError as error:  # the numbers have been paid for
        raise ValueError(f"trial {trial.id} gave {value!r:.2000}: {error}") from None


def _arguments(trial: Trial) -> tuple[Array, ...]:
    return (trial.x, trial.extra) if trial.extra.size else (trial.x,)


def _lost_worker() -> tuple[type[Exception], ...]:
    """What Dask raises for a task that has killed every worker that tried it: one failed run."""
    return (sys.modules["distributed"].KilledWorker,) if "distributed" in sys.modules else ()


def _spread(fun: Objective, trials: Iterator[Trial], settle: Settle, executor: Executor | None, workers: int) -> None:
    """Keep the workers busy: each result is told, and its worker given a new trial, as soon as it comes."""
    from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, ThreadPoolExecutor, as_completed, wait  # slow

    pool = executor or ThreadPoolExecutor(workers)
    running: dict[Future[Any], Trial] = {}
    try:
        while True:
            for trial in islice(trials, workers - len(running)):
                running[pool.submit(fun, *_arguments(trial))] = trial
            if not running:
                return
            for future in sorted(wait(running, return_when=FIRST_COMPLETED).done, key=lambda f: running[f].id):
                if isinstance(broken := future.exception(), BrokenExecutor):  # which trial broke it is unknown
                    ids = [t.id for f, t in running.items() if not f.done() or f.exception()]
                    raise type(broken)(
                        f"a worker died while trials {ids} ran. They stay pending and are run again on a resume; "
                        "if one of them kills its worker, mark it with Optimizer.fail"
                    ) from broken
                settle(running.pop(future), future.result)
    except BaseException as error:
        # No finished run is lost. After an error those in progress are waited for; after Ctrl-C they stay pending.
        kept = [f for f in running if f.done() or (isinstance(error, Exception) and not f.cancel())]
        for future in as_completed(f for f in kept if not f.cancelled()):
            with contextlib.suppress(Exception):
                if not isinstance(future.exception(), BrokenExecutor):
                    settle(running[future], future.result)
        raise
    finally:
        if executor is None:
            pool.shutdown(wait=False, cancel_futures=True)
