"""The authoring tools' results, for a terminal."""

from collections import defaultdict
from itertools import groupby

from typer import style

from slotsmith.authoring.coverage import Coverage
from slotsmith.authoring.diff import Change
from slotsmith.authoring.fixtures import FixtureReport
from slotsmith.report.terminal import percent, printable, table


def show_fixtures(name: str, report: FixtureReport) -> str:
    lines = [f"{f.place}: {style(f.kind, fg='red')}: {printable(f.detail)}" for f in report.failures]
    return "\n".join([*lines, f"{name}: {report.checks} checks, {len(report.failures)} failures"])


def show_coverage(report: Coverage, values: int) -> str:
    """Shows each slot's total and its `values` values that disagree most."""
    rows, shown = [], set()
    for slot, group in groupby(report.facts, lambda fact: fact.slot):
        facts = sorted(group, key=lambda fact: fact.found - fact.in_mr - fact.found_without)
        counts = [(f"  {fact.value or '(asked)'}", fact.in_mr, fact.found, fact.found_without) for fact in facts]
        total = sum(f.in_mr for f in facts), sum(f.found for f in facts), sum(f.found_without for f in facts)
        for name, in_mr, found, without in [(slot, *total), *counts[:values]]:
            value = "(all)" if name == slot else name
            rows.append(
                (slot * (name == slot), value, in_mr, found, percent(found / in_mr if in_mr else None), without)
            )
        shown |= {(slot, fact.value) for fact in facts[:values]}
    sections = [table(["slot", "value", "in MR", "found", "share", "found without"], rows, left=2)]
    if report.never_fired:
        sections.append(f"{style('never fired', bold=True)}\n{', '.join(report.never_fired)}")
    if report.mostly_disagree:
        uses = [(use.rule, use.fired, use.disagreed) for use in report.mostly_disagree]
        sections.append(table(["mostly against the MR", "fired", "disagreed"], uses))
    phrases = [
        (fact, ", ".join(f"{phrase.phrase} ({phrase.rows})" for phrase in group))
        for fact, group in groupby(report.unexplained, lambda phrase: phrase.fact)
        if (fact.slot, fact.value) in shown
    ]
    if phrases:
        sections.append(table(["missing fact", "unexplained phrases (rows)"], phrases, left=2))
    return "\n\n".join(sections)


def show_diff(changes: list[Change], examples: int) -> str:
    by_rule = defaultdict(list)
    for change in changes:
        by_rule[change.rule].append(change)
    lines = []
    for rule, own in sorted(by_rule.items(), key=lambda item: -len(item[1])):
        gained = sum(change.gained for change in own)
        lines.append(f"{style(rule, bold=True)}: {gained} gained, {len(own) - gained} lost")
        for change in own[:examples]:
            sign = style("+", fg="green") if change.gained else style("-", fg="red")
            lines.append(f"  {sign} " + printable(f"row {change.row}: “{change.span}” {change.fact} in: {change.text}"))
    rows = {change.row: change.errors_after - change.errors_before for change in changes}
    closer, further = sum(step < 0 for step in rows.values()), sum(step > 0 for step in rows.values())
    return "\n".join([*lines, f"{len(rows)} rows change: {closer} closer to their MR, {further} further from it"])
