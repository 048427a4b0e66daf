"""Running a pack's automaton, which is made deterministic as texts visit it."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

import msgspec

from slotsmith.rules.lexicon import Memo, Symbol
from slotsmith.rules.pack import ACCEPT, Edges, Pack, Rule
from slotsmith.rules.schema import Strength

MAX_MOVES = 500_000

# A rank is one number, lower for the better match: priority, then length, then literalness, then a guard.
_PER_PRIORITY, _PER_TOKEN, _PER_LOOSENESS = 1 << 24, 1 << 12, 2
_LOOSENESS = {"{": 2, "/": 1, "$": -1}
_STRENGTHS = get_args(Strength)
_decode = msgspec.msgpack.Decoder(Edges).decode

Match = tuple[int, int, int, tuple[Rule, ...]]  # rank, start, end, and the rules that share all three
# Rules that end in a state and rank alike, by the symbol to the left of the match (None for any).
Screen = Memo[Symbol | None, tuple[Rule, ...]]
# States of the NFA, each with how loosely the tokens so far matched on the way to it.
Threads = frozenset[tuple[int, int]]


class State(dict[Symbol, "State | None"]):
    """`state[symbol]` is the next state, or None where no template goes on."""

    __slots__ = ("_automaton", "_threads", "accepts")

    def __init__(self, automaton: "Automaton", threads: Threads) -> None:
        self._automaton = automaton
        self._threads = [(automaton.edges[number], looseness) for number, looseness in threads]
        ending: dict[int, int] = {}
        for edges, looseness in self._threads:
            for index in edges.get(ACCEPT, ()):
                ending[index] = min(looseness, ending.get(index, looseness))
        self.accepts = automaton.ranked(ending)

    def __missing__(self, symbol: Symbol) -> "State | None":
        reached: dict[int, int] = {}
        for edges, looseness in self._threads:
            for label in edges.keys() & symbol:
                total = looseness + (_LOOSENESS.get(label[0], 0) if len(label) > 1 else 0)
                for target in edges[label]:
                    if reached.get(target, total) >= total:
                        reached[target] = total
        state = self[symbol] = self._automaton.move_to(reached)
        return state


class Automaton:
    """Walks start at one token and read on. `symbols` must end in STOP's, which halts them in either direction."""

    def __init__(self, pack: Pack) -> None:
        self._rules = pack.rules
        self.edges: Memo[int, Edges] = Memo(lambda number: _decode(pack.states[number]))
        self._states: Memo[Threads, State] = Memo(partial(State, self), MAX_MOVES)
        self._starts: Memo[int, State] = Memo(lambda number: State(self, frozenset([(number, 0)])))
        self._screens: Memo[tuple[Rule, ...], Screen] = Memo(lambda rules: Memo(partial(self._possible, rules)))
        self._moves = 0
        self.start = self._starts[pack.start]

    def matches(self, symbols: Sequence[Symbol], screened: bool = True) -> list[Match]:
        """Every match, before overlaps and guards. Screening drops early those that one token to the left rules out."""
        found = []
        for start, state in enumerate(map(self.start.__getitem__, symbols)):
            if state is not None:
                end = start
                while state is not None:
                    end += 1
                    if state.accepts:
                        for rank, screen in state.accepts:
                            if rules := screen[symbols[start - 1] if screened else None]:
                                found.append((rank - (end - start) * _PER_TOKEN, start, end, rules))
                    state = state[symbols[end]]
        return found

    def failed_guard(self, rule: Rule, symbols: Sequence[Symbol], start: int, end: int) -> str:
        """The name of the first guard that rules a match out, or nothing."""
        for guard in rule.guards:
            if self.begins(guard.context, symbols, end if guard.step > 0 else start - 1, guard.step) != guard.wanted:
                return guard.name
        return ""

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

    def move_to(self, threads: dict[int, int]) -> State | None:
        self._moves += 1
        if self._moves > MAX_MOVES:
            for state in [*self._states.values(), *self._starts.values()]:
                state.clear()
            self._states.clear()
            self._moves = 0
        return self._states[frozenset(threads.items())] if threads else None

    def ranked(self, ending: dict[int, int]) -> tuple[tuple[int, Screen], ...]:
        """Groups rules, given with their looseness, by their rank less length; the firmest first in each."""
        tiers: dict[int, list[Rule]] = {}
        for index, looseness in ending.items():
            rule = self._rules[index]
            tiers.setdefault(looseness * _PER_LOOSENESS - rule.priority * _PER_PRIORITY - rule.guarded, []).append(rule)
        for rules in tiers.values():
            rules.sort(key=lambda rule: (_STRENGTHS.index(rule.strength), rule.id))
        return tuple((rank, self._screens[tuple(rules)]) for rank, rules in tiers.items())

    def _possible(self, rules: tuple[Rule, ...], left: Symbol | None) -> tuple[Rule, ...]:
        def allows(rule: Rule) -> bool:
            states = [self._starts[guard.context] for guard in rule.guards if guard.name == "after"]
            return left is None or all(state.accepts or state[left] is not None for state in states)

        return tuple(filter(allows, rules))
