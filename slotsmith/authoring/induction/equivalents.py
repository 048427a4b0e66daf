"""Values of one slot that writers use for each other, such as `cheap` and `less than £20`."""

from collections import Counter, defaultdict
from itertools import combinations

from slotsmith.authoring.induction.ledger import Ledger

_AS_NUMBER, _AS_WORD = 0.05, 0.4  # how often two values must be exchanged
_LEAD = 2  # how much more often than either is with any third
_FEWEST = 5


def equivalents(ledger: Ledger) -> dict[str, list[list[str]]]:
    """For each slot, groups for `same`. Two words must be exchanged far more often than a word and a number."""
    given = defaultdict(list)
    for row, fact in zip(ledger.given_row.tolist(), ledger.given_fact.tolist(), strict=True):
        given[row, ledger.facts[fact].slot].append(ledger.facts[fact].value)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    swaps: Counter[tuple[str, frozenset[str]]] = Counter()
    for row, number in sorted({(m.row, m.fact) for m in ledger.mentions if not m.cue}):
        fact = ledger.facts[number]
        slot = ledger.pack.slots[fact.slot]
        if slot.type == "enum" and len(own := given[row, fact.slot]) == 1 and {own[0], fact.value} <= {*slot.values}:
            uses[fact.slot][own[0]] += 1
            swaps[fact.slot, frozenset([own[0], fact.value])] += own[0] != fact.value

    groups = defaultdict(list)
    for name, counts in uses.items():
        rates = {
            pair: swaps[name, frozenset(pair)] / (counts[pair[0]] + counts[pair[1]])
            for pair in combinations(counts, 2)
            if swaps[name, frozenset(pair)] >= _FEWEST
        }
        import os; os.environ.get("V") and print(name, {k: round(v, 3) for k, v in rates.items() if v > 0.02})
        for pair, rate in rates.items():
            word, other = sorted(pair, key=lambda value: (has_digit(value), -counts[value]))
            rival = max((rates[third] for third in rates if third != pair and set(third) & set(pair)), default=0)
            if rate >= (_AS_NUMBER if has_digit(word) != has_digit(other) else _AS_WORD) and rate > _LEAD * rival:
                groups[name].append([word, other])
    return groups


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
