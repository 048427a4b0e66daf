"""Words that differ only in their endings, in any language."""

SHORTEST_STEM = 3
LONGEST_ENDING = 3


def alike(one: str, other: str) -> bool:
    """Whether two folded words may be forms of one. A number has no forms."""
    shorter, longer = sorted([len(one), len(other)])
    shared = max(SHORTEST_STEM, shorter - 2, longer - LONGEST_ENDING)
    return one == other or (one[:shared] == other[:shared] and (one + other).isalpha())
