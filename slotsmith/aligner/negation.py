"""The scope of negation: which mentions each cue reaches, and which share it by coordination."""

from collections.abc import Sequence

from slotsmith.aligner.overlaps import Winner
from slotsmith.rules.automaton import Automaton
from slotsmith.rules.lexicon import Token
from slotsmith.rules.pack import Guard, Pack


def negated_spans(
    winners: list[Winner], pack: Pack, automaton: Automaton, tokens: Sequence[Token]
) -> dict[int, Winner]:
    """The cue of each negated mention, by the mention's first token."""
    scope, slots = pack.negation, pack.slots
    # Cues stand in the row, so that one never reaches past another; names do not.
    row = [winner for winner in winners if winner[2].negates or (winner[2].slot and slots[winner[2].slot].negatable)]

    def spans(template: int, one: Winner, other: Winner) -> bool:
        left, right = (one, other) if one[0] < other[0] else (other, one)
        return right[0] in automaton.ends(template, tokens, left[1])

    def stands_by(mention: Winner, template: int, side: int) -> bool:
        return not automaton.failed_guard((Guard("context", template, side, True),), tokens, *mention[:2])

    def flips(mention: Winner) -> bool:
        return bool(mention[2].slot) and slots[mention[2].slot].type == "boolean"

    def reaches(cue: Winner, mention: Winner) -> bool:
        if cue[2].negates == "previous":
            return spans(scope.back_across, cue, mention)
        return spans(scope.flips_across if flips(mention) else scope.denies_across, cue, mention)

    def shares(last: Winner, mention: Winner) -> bool:
        if last[0] == mention[0] or spans(scope.shared_by, last, mention):
            return True
        return slots[last[2].slot].group == slots[mention[2].slot].group and spans(scope.listed_by, last, mention)

    def goes_on(cue: Winner, last: Winner | None, mention: Winner) -> bool:
        if mention[2].negates:
            return False
        if cue[2].across is not None:
            return (last is not None and last[0] == mention[0]) or spans(cue[2].across, last or cue, mention)
        return shares(last, mention) if last else reaches(cue, mention)

    def passes_on(cue: Winner, following: list[Winner]) -> bool:
        """In "not a pub for children" it is still a pub."""
        if len(following) < 2 or not following[0][2].slot or flips(following[0]) or not flips(following[1]):
            return False
        spared = stands_by(following[0], scope.passed_on_by, 1) or not reaches(cue, following[0])
        return spared and reaches(cue, following[1])

    negated = {}
    for index, cue in enumerate(row):
        if cue[2].negates == "next":
            places = range(index + 1 + (cue[2].across is None and passes_on(cue, row[index + 1 : index + 3])), len(row))
        elif cue[2].negates == "previous":
            places = range(index - 1, -1, -1)
        else:
            continue
        last = None
        for mention in map(row.__getitem__, places):
            if not goes_on(cue, last, mention):
                break
            if places.step < 0 and last and stands_by(mention, scope.settled_after, -1):
                break
            negated[mention[0]] = cue
            last = mention
    return negated
