"""Tables and coloured text. Styles are typer's, which `echo` strips outside a terminal."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from typer import style

from slotsmith.aligner.alignment import Alignment
from slotsmith.scoring.ser import Counts, Score

if TYPE_CHECKING:
    from slotsmith.aligner.explain import Explanation

_PALETTE = ("cyan", "green", "yellow", "magenta", "bright_blue", "bright_green", "bright_cyan", "bright_magenta")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text must not drive the terminal."""
    return _CONTROL.sub(lambda found: "" if found[0] == "\r" else "�", text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> str:
    """The first `left` columns hold text; the others, numbers. Rich would add a third to a small file's time."""
    cells = [list(header), *([printable(" ".join(str(cell).split())) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(width) if column < left else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]
    return "\n".join([style(lines[0], bold=True), *lines[1:]])


def percent(rate: float | None) -> str:
    return "–" if rate is None else f"{rate:.2%}"


def show_score(score: Score) -> str:
    def line(name: str, counts: Counts) -> tuple[object, ...]:
        return name, counts.slots, counts.missing, counts.wrong, counts.added, counts.repeated, percent(counts.ser)

    rows = [line(slot, counts) for slot, counts in score.per_slot.items()] + [line("all", score)]
    outcomes = score.outcomes
    return (
        table(["slot", "facts", "missing", "wrong", "added", "repeated", "SER"], rows)
        + f"\n\n{style(f'SER {percent(score.ser)}', bold=True)} over {score.rows} row{'s' * (score.rows != 1)}: "
        + f"{outcomes.ok} OK, {outcomes.added} added, {outcomes.missing} missing, {outcomes.added_missing} A+M\n"
        + style(score.signature, dim=True)
    )


def show_alignment(alignment: Alignment) -> str:
    """The text with each mention as `[words]{slot=value}`, then its errors."""
    text, faulty = alignment.text, {(fact.slot, fact.value) for fact in alignment.added}
    faulty |= {(item.slot, item.said or item.value) for item in alignment.wrong}
    marked = [(mention, "=") for mention in alignment.mentions] + [(denial, "≠") for denial in alignment.denials]
    pieces, done = [], 0
    for (start, end), group in groupby(sorted(marked, key=lambda m: m[0].start), lambda m: (m[0].start, m[0].end)):
        mentions = list(group)
        at_fault = any((mention.slot, mention.value) in faulty for mention, _ in mentions)
        colour = "red" if at_fault else _PALETTE[sum(map(ord, mentions[0][0].slot)) % len(_PALETTE)]
        label = ", ".join(
            mention.slot if (sign, mention.value) == ("=", mention.text) else f"{mention.slot}{sign}{mention.value}"
            for mention, sign in mentions
        )
        pieces += [
            printable(text[done:start]),
            style(f"[{printable(text[start:end])}]", fg=colour, bold=True, underline=at_fault),
            style(f"{{{printable(label)}}}", fg=colour, dim=True),
        ]
        done = end
    wrong = [f"{w.slot}[{w.value}] {'denied' if w.said is None else f'said as {w.said}'}" for w in alignment.wrong]
    errors: dict[str, Sequence[object]] = {
        "missing": alignment.missing,
        "wrong": wrong,
        "added": alignment.added,
        "repeated": alignment.repeated,
    }
    lines = [style(printable(alignment.mr), dim=True), "".join(pieces) + printable(text[done:])]
    lines += [style("  ok", fg="green")] if alignment.ok else []
    for kind, facts in errors.items():
        if facts:
            colour = "yellow" if kind == "repeated" else "red"
            lines.append(f"  {style(kind, fg=colour)}: {printable(', '.join(map(str, facts)))}")
    return "\n".join(lines)


def show_explanation(explanation: "Explanation") -> str:
    rows = [("won" if c.won else "lost", f"{c.start}-{c.end}", c.text, c.rule, c.why) for c in explanation.candidates]
    return "\n\n".join(
        [
            f"{style('tokens', bold=True)}  {printable(' '.join(explanation.tokens))}",
            table(["", "span", "text", "rule", "why"], rows, left=5),
            show_alignment(explanation.alignment).lstrip("\n"),
        ]
    )
