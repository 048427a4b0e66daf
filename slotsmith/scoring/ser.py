"""The slot error rate: (missing + wrong + added) / facts in the MRs."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from os import PathLike
from pathlib import Path

from msgspec import Struct

from slotsmith import __version__
from slotsmith.aligner.aligner import Aligner
from slotsmith.aligner.choose import Rules, aligner_for
from slotsmith.aligner.verdict import Wrong
from slotsmith.corpus.chunks import map_chunks
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.files import Row, fault, read_rows
from slotsmith.corpus.mr import Fact

_COLUMNS = ("slots", "missing", "added", "wrong", "repeated")


class Counts(Struct, frozen=True):
    """`slots` counts the MRs' facts. With errors but no such facts, the rate is None."""

    slots: int
    missing: int
    added: int
    wrong: int
    repeated: int
    ser: float | None


class Outcomes(Struct, frozen=True):
    """Rows by their kind of error. A wrong value both lacks a fact and adds one."""

    ok: int
    added: int
    missing: int
    added_missing: int


class Score(Counts, frozen=True):
    rows: int
    outcomes: Outcomes
    per_slot: dict[str, Counts]
    signature: str


def score(
    rows: str | PathLike[str] | Iterable[Row], rules: Rules | None = None, profile: str = "default", jobs: int = 1
) -> Score:
    """Score a file, or `(mr, text)` pairs. With no `rules`, the built-in pack that fits the MRs is used."""
    if isinstance(rows, str | PathLike):
        rows = read_rows(Path(rows))
    return score_rows(*aligner_for(rows, rules, profile), jobs)


def score_rows(aligner: Aligner, rows: Iterable[Row], jobs: int = 1) -> Score:
    totals: dict[str, Counter[str]] = {column: Counter() for column in (*_COLUMNS, "outcomes")}
    for tally in map_chunks(partial(_tally, aligner), rows, jobs):
        for column, counts in tally.items():
            totals[column].update(counts)
    outcomes = totals["outcomes"]
    if not outcomes:
        raise InputError("there are no rows to score")
    per_slot = {slot: [totals[column][slot] for column in _COLUMNS] for slot in aligner.pack.slots}
    return Score(
        *_with_rate(*(totals[column].total() for column in _COLUMNS)),
        rows=outcomes.total(),
        outcomes=Outcomes(*(outcomes[name] for name in Outcomes.__struct_fields__)),
        per_slot={slot: Counts(*_with_rate(*counts)) for slot, counts in per_slot.items() if any(counts)},
        signature=f"slotsmith:{__version__}|pack:{aligner.pack.name}@{aligner.pack.hash}|profile:{aligner.profile}",
    )


def _with_rate(
    slots: int, missing: int, added: int, wrong: int, repeated: int
) -> tuple[int, int, int, int, int, float | None]:
    errors = missing + added + wrong
    return slots, missing, added, wrong, repeated, errors / slots if slots else None if errors else 0.0


def _tally(aligner: Aligner, rows: list[Row]) -> dict[str, Counter[str]]:
    slots, missing, added, wrong, repeated, outcomes = [], [], [], [], [], []
    for row in rows:
        try:
            expected, verdict = aligner.check(row[0], row[1])
        except InputError as error:
            raise fault(row, error) from None
        slots += expected.slots
        missing += verdict.missing
        added += verdict.added
        wrong += verdict.wrong
        repeated += verdict.repeated
        if verdict.wrong or (verdict.added and verdict.missing):
            outcomes.append("added_missing")
        else:
            outcomes.append("added" if verdict.added else "missing" if verdict.missing else "ok")
    errors: dict[str, Iterable[Fact | Wrong]] = {
        "missing": missing,
        "added": added,
        "wrong": wrong,
        "repeated": repeated,
    }
    tally = {column: Counter([fact.slot for fact in facts]) for column, facts in errors.items()}
    return tally | {"slots": Counter(slots), "outcomes": Counter(outcomes)}
