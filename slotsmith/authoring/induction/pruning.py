"""Dropping the patterns that, once the aligner has really run them, do more harm than good."""

from collections import Counter, defaultdict

from slotsmith.authoring.induction.draft import pattern_number
from slotsmith.authoring.induction.evidence import P
from slotsmith.authoring.induction.ledger import Ledger
from slotsmith.authoring.induction.patterns import Pattern

_TOLERANCE = P("TOL", 0.8)


def pruned(ledger: Ledger, patterns: list[Pattern], kept: int) -> list[Pattern]:
    """The first `kept` patterns stay. The latest go first, since the earlier may do their work."""
    supporters = Counter((m.row, m.fact) for m in ledger.mentions if m.right)
    own = defaultdict(list)
    for mention in ledger.mentions:
        own[mention.rule].append(mention)
    by_number = {pattern_number(rule.id): mentions for rule, mentions in own.items()}
    dropped = set()
    for number in reversed(range(kept, len(patterns))):
        pattern, mentions = patterns[number], by_number.get(number, [])
        if pattern.value is None:
            continue
        backing = Counter((m.row, m.fact) for m in mentions if m.right)
        needed = sum(supporters[key] == count for key, count in backing.items())
        if needed <= _TOLERANCE * sum(mention.faulty for mention in mentions):
            dropped.add(number)
            supporters.subtract(backing)
    return [pattern for number, pattern in enumerate(patterns) if number not in dropped]
