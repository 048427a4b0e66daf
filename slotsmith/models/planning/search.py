"""The beam search that serves the learned planners: each fact exactly once."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from slotsmith.augment.items import Entry, Item

WIDTH = 32
BATCH = 128

# Given items with equally many facts, a function from orders so far (item, beam, step) to each fact's log-probability.
Scorer = Callable[[Sequence[Item]], Callable[[Tensor], Tensor]]
Plans = list[tuple[float, list[Entry]]]  # with their log-probabilities, the best first


@torch.no_grad()
def best_plans(items: Sequence[Item], scorer: Scorer) -> list[Plans]:
    """Ties do not depend on the order in which an MR lists its slots."""
    by_size: defaultdict[int, list[int]] = defaultdict(list)
    for index, item in enumerate(items):
        by_size[len(item.facts)].append(index)
    found: dict[int, Plans] = {}
    for size, indices in by_size.items():
        for start in range(0, len(indices), BATCH):
            batch = indices[start : start + BATCH]
            own = [_by_slot(items[index]) for index in batch]
            for index, item, scores, orders in zip(batch, own, *_search(own, size, scorer), strict=True):
                found[index] = [(s, [item.facts[n] for n in order]) for s, order in zip(scores, orders, strict=True)]
    return [found[index] for index in range(len(items))]


def _by_slot(item: Item) -> Item:
    return Item(item.mr, "", item.act, item.header, sorted(item.facts, key=lambda entry: entry.slot), [])


def _search(items: list[Item], size: int, scorer: Scorer) -> tuple[list[list[float]], list[list[list[int]]]]:
    scores, orders = torch.zeros(len(items), 1), torch.zeros(len(items), 1, 0, dtype=torch.long)
    score = scorer(items)
    for step in range(size):
        totals = (scores[..., None] + score(orders)).scatter(2, orders, -torch.inf)
        scores, places = totals.flatten(1).topk(min(WIDTH, scores.size(1) * (size - step)))
        kept = orders.gather(1, (places // size)[..., None].expand(-1, -1, step))
        orders = torch.cat([kept, (places % size)[..., None]], 2)
    return scores.tolist(), orders.tolist()
