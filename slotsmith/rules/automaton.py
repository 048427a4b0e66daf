"""Running a pack's automaton, which is made deterministic as texts visit it."""

from collections.abc import Sequence
from typing import get_args

import msgspec

from slotsmith.rules.lexicon import Memo, Symbol
from slotsmith.rules.pack import ACCEPT, Edges, Pack, Rule
from slotsmith.rules.schema import Strength

MAX_MOVES = 500_000

# A rank is one number, lower for the better match: priority, then length, then literalness, then a guard.
PER_PRIORITY, PER_TOKEN, PER_LOOSENESS = 1 << 40, 1 << 20, 2
_LOOSENESS = {"{": 2, "/": 1, "$": -1}

_STRENGTHS = get_args(Strength)
_decode = msgspec.msgpack.Decoder(Edges).decode

Match = tuple[int, int, int, tuple[Rule, ...]]  # rank, start, end, and the rules that share all three


class State(dict[Symbol, "State | None"]):
    """`state[symbol]` is the next state, or None where no template goes on."""

    __slots__ = ("_automaton", "_threads", "accepts")
    accepts: tuple[tuple[int, tuple[Rule, ...]], ...]  # the rules that end here, by rank less length

    def __init__(self, automaton: "Automaton", threads: frozenset[tuple[int, int]]) -> None:
        """A thread is a state of the NFA, and how loosely the tokens so far matched on the way to it."""
        self._automaton = automaton
        self._threads = [(automaton.edges[number], looseness) for number, looseness in threads]
        ranked: dict[int, list[Rule]] = {}
        ending: dict[int, int] = {}
        for edges, looseness in self._threads:
            for index in edges.get(ACCEPT, ()):
                ending[index] = min(looseness, ending.get(index, looseness))
        for index, looseness in sorted(ending.items(), key=lambda item: _firmest_first(automaton.rules[item[0]])):
            rule = automaton.rules[index]
            ranked.setdefault(looseness * PER_LOOSENESS - rule.priority * PER_PRIORITY - rule.guarded, []).append(rule)
        self.accepts = tuple((rank, tuple(rules)) for rank, rules in ranked.items())

    def __missing__(self, symbol: Symbol) -> "State | None":
        reached: dict[int, int] = {}
        for edges, looseness in self._threads:
            for label in symbol:
                if label in edges:
                    total = looseness + (_LOOSENESS.get(label[0], 0) if len(label) > 1 else 0)
                    for target in edges[label]:
                        if reached.get(target, total) >= total:
                            reached[target] = total
        state = self[symbol] = self._automaton.move_to(reached)
        return state


def _firmest_first(rule: Rule) -> tuple[int, str]:
    return _STRENGTHS.index(rule.strength), rule.id


class Automaton:
    """Walks start at one token and read on. `symbols` must end in an empty symbol, which stops them either way."""

    def __init__(self, pack: Pack) -> None:
        self.rules = pack.rules
        self.edges: Memo[int, Edges] = Memo(lambda number: _decode(pack.states[number]))
        self._states: Memo[frozenset[tuple[int, int]], State] = Memo(lambda threads: State(self, threads), MAX_MOVES)
        self._starts: Memo[int, State] = Memo(lambda number: State(self, frozenset([(number, 0)])))
        self._moves = 0
        self.start = self._starts[pack.start]

    def move_to(self, threads: dict[int, int]) -> State | None:
        self._moves += 1
        if self._moves > MAX_MOVES:
            for state in [*self._states.values(), *self._starts.values()]:
                state.clear()
            self._states.clear()
            self._moves = 0
        return self._states[frozenset(threads.items())] if threads else None

    def matches(self, symbols: Sequence[Symbol]) -> list[Match]:
        """Every match of every rule, before guards and overlaps are considered."""
        found = []
        first = self.start
        for start, symbol in enumerate(symbols):
            state = first[symbol]
            end = start + 1
            while state is not None:
                if state.accepts:
                    for rank, rules in state.accepts:
                        found.append((rank - (end - start) * PER_TOKEN, start, end, rules))
                state = state[symbols[end]]
                end += 1
        return found

    def begins(self, context: int, symbols: Sequence[Symbol], position: int, step: int = 1) -> bool:
        """Whether a context's template matches from `position`, reading rightwards or (step -1) leftwards."""
        state: State | None = self._starts[context]
        while state is not None:
            if state.accepts:
                return True
            state = state[symbols[position]]
            position += step
        return False

    def ends(self, context: int, symbols: Sequence[Symbol], position: int) -> list[int]:
        """Where the matches of a context's template that start at `position` end."""
        found = []
        state: State | None = self._starts[context]
        while state is not None:
            if state.accepts:
                found.append(position)
            state = state[symbols[position]]
            position += 1
        return found
