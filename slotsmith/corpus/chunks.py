"""Mapping a function over a stream of rows, in order, on one or more cores."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

Row = TypeVar("Row")
Result = TypeVar("Result")

CHUNK_ROWS = 500
# Below this many chunks, starting workers costs more than they save.
SERIAL_CHUNKS = 8

_work: Callable[[Any], Any]


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def progress(rows: Iterable[Row], label: str) -> Iterable[Row]:
    """A bar on a terminal, once a step has taken a second."""
    if not sys.stderr.isatty():
        return rows
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since workers are forked
    return tqdm(rows, label, unit="", delay=1, leave=False)


def map_chunks(
    work: Callable[[list[Row]], Result], rows: Iterable[Row], jobs: int = 1, label: str = "", size: int = CHUNK_ROWS
) -> Iterator[Result]:
    """Yield `work(chunk)` for successive chunks, holding only a few in memory. With a label, show progress."""
    stream = iter(progress(rows, label) if label else rows)
    chunks = iter(lambda: list(islice(stream, size)), [])
    head = list(islice(chunks, SERIAL_CHUNKS)) if jobs > 1 else []
    if len(head) < SERIAL_CHUNKS:
        yield from map(work, chain(head, chunks))
        return

    from concurrent.futures import Future, ProcessPoolExecutor

    # `work` travels once per worker, so that its caches stay warm between chunks.
    with ProcessPoolExecutor(jobs, initializer=_adopt, initargs=(work,)) as pool:
        pending: deque[Future[Result]] = deque()
        for chunk in chain(head, chunks):
            pending.append(pool.submit(_run, chunk))
            if len(pending) > 4 * jobs:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


def _adopt(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _run(chunk: list[Any]) -> Any:
    return _work(chunk)
