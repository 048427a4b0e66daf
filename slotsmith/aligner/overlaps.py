"""Choosing among overlapping matches: priority, then length, then literalness, then a guard, then the leftmost."""

from collections.abc import Sequence
from operator import itemgetter

from slotsmith.rules.automaton import Automaton
from slotsmith.rules.lexicon import Token
from slotsmith.rules.pack import Rule

Winner = tuple[int, int, Rule]

_first = itemgetter(0)


def find_winners(automaton: Automaton, tokens: Sequence[Token], act: str) -> list[Winner]:
    """The winners in the text's order. Rules that tie on one span all win, so a file's order never decides."""
    matches = automaton.matches(tokens)
    matches.sort(key=_first)  # stable, and matches arrive from left to right
    winners = []
    free = [True] * len(tokens)
    for _, start, end, rules in matches:
        if free[start] and free[end - 1] and (end - start < 3 or all(free[start:end])):
            for rule in rules:
                if rule.acts and act not in rule.acts:
                    continue
                if rule.guards and automaton.failed_guard(rule.guards, tokens, start, end):
                    continue
                winners.append((start, end, rule))
                free[start] = free[end - 1] = False
                if end - start > 2:
                    free[start:end] = [False] * (end - start)
    winners.sort(key=_first)
    return winners
