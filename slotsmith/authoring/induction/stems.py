"""Which words are forms of one another, judged by the endings that many stems share."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

from scipy.cluster.hierarchy import DisjointSet

from slotsmith.rules.endings import LONGEST_ENDING, SHORTEST_STEM

_FEWEST_STEMS = 3
_SHARE_OF_COMMONEST = 0.04
_MOST_FORMS = 30  # a beginning with more continuations is no stem


def stems_of(vocabulary: Iterable[str]) -> dict[str, str]:
    """Each word with the first of its forms."""
    words = sorted(set(vocabulary))
    endings: dict[str, list[str]] = defaultdict(list)
    for word in filter(str.isalpha, words):
        for cut in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word) + 1):
            endings[word[:cut]].append(word[cut:])
    links = [
        (stem, one, other)
        for stem, own in endings.items()
        if len(own) <= _MOST_FORMS
        for one, other in combinations(own, 2)
        if one[:1] != other[:1]
    ]
    stems = Counter(link[1:] for link in links)
    enough = max(_FEWEST_STEMS, _SHARE_OF_COMMONEST * max(stems.values(), default=0))
    forms = DisjointSet(words)
    for stem, one, other in links:
        # Short words are often alike by chance.
        if stems[one, other] >= enough and (len(stem) > SHORTEST_STEM or len(one + other) <= LONGEST_ENDING):
            forms.merge(stem + one, stem + other)
    return {word: first for group in forms.subsets() for first in [min(group)] for word in group}
