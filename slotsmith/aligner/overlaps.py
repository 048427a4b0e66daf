"""Choosing among overlapping matches: priority, then length, then literalness, then a guard, then the leftmost."""

from collections.abc import Sequence
from operator import itemgetter

from slotsmith.rules.automaton import Automaton, Match
from slotsmith.rules.lexicon import Symbol
from slotsmith.rules.pack import Guards, Rule

Winner = tuple[int, int, Rule]

_rank, _start = itemgetter(0), itemgetter(0)


def resolve(matches: list[Match], automaton: Automaton, symbols: Sequence[Symbol], act: str) -> list[Winner]:
    """The winners in the text's order. Rules that tie on one span all win, so a file's order never decides."""
    winners, taken = [], set[int]()
    matches.sort(key=_rank)  # stable, and matches arrive from left to right
    for _, start, end, rules in matches:
        if start in taken or end - 1 in taken or (end - start > 2 and not taken.isdisjoint(range(start, end))):
            continue
        for rule in rules:
            if rule.guards is None or not failed_guard(rule.guards, automaton, symbols, start, end, act):
                winners.append((start, end, rule))
                taken.update(range(start, end))
    winners.sort(key=_start)
    return winners


def failed_guard(
    guards: Guards, automaton: Automaton, symbols: Sequence[Symbol], start: int, end: int, act: str
) -> str:
    """The name of the first guard that rules a match out, or nothing."""
    if guards.acts and act not in guards.acts:
        return "acts"
    if guards.after is not None and not automaton.begins(guards.after, symbols, start - 1, -1):
        return "after"
    if guards.before is not None and not automaton.begins(guards.before, symbols, end):
        return "before"
    if guards.not_after is not None and automaton.begins(guards.not_after, symbols, start - 1, -1):
        return "not_after"
    if guards.not_before is not None and automaton.begins(guards.not_before, symbols, end):
        return "not_before"
    return ""
