"""ROUGE-L and CIDEr as COCO caption computes them."""

from collections import Counter
from itertools import chain
from math import exp, log, sqrt

from rapidfuzz.distance import LCSseq

from slotsmith.scoring.mteval import Gram, ngrams
from slotsmith.scoring.treebank import treebank_tokens

ORDERS = 4
RECALL_WEIGHT = 1.2**2
LENGTH_VARIANCE = 6.0**2


class Coco:
    """Holds the references, processed once. A text's statistics add up over a corpus."""

    def __init__(self, references: dict[str, list[str]]) -> None:
        self._tokens = {key: list(map(treebank_tokens, texts)) for key, texts in references.items()}
        self._grams = {key: [ngrams(tokens, ORDERS) for tokens in own] for key, own in self._tokens.items()}
        groups = Counter(chain.from_iterable(set[Gram]().union(*own) for own in self._grams.values()))
        self._unseen = log(len(references)) ** 2
        self._weights = {gram: log(len(references) / count) ** 2 for gram, count in groups.items()}  # idf, squared
        self._norms = {key: list(map(self._norm, own)) for key, own in self._grams.items()}

    def statistics(self, key: str, text: str) -> list[float]:
        tokens = treebank_tokens(text)
        return [1, self._rouge_l(key, tokens), self._cider(key, tokens)]

    @staticmethod
    def figures(sums: list[float]) -> dict[str, float]:
        return {"rouge_l": sums[1] / sums[0], "cider": sums[2] / sums[0]}

    def _rouge_l(self, key: str, tokens: list[str]) -> float:
        common = [(LCSseq.similarity(tokens, reference), len(reference)) for reference in self._tokens[key]]
        if not (longest := max(common)[0]):
            return 0
        precision, recall = longest / len(tokens), max(length / total for length, total in common if length)
        return (1 + RECALL_WEIGHT) * precision * recall / (recall + RECALL_WEIGHT * precision)

    def _cider(self, key: str, tokens: list[str]) -> float:
        grams, total = ngrams(tokens, ORDERS), 0.0
        norms = self._norm(grams)
        for words, theirs, their_norms in zip(self._tokens[key], self._grams[key], self._norms[key], strict=True):
            products = [0.0] * ORDERS
            for gram in filter(theirs.__contains__, grams):
                count = theirs[gram]
                products[len(gram) - 1] += min(grams[gram], count) * count * self._weights[gram]
            cosines = sum(
                dot / (one * other) for dot, one, other in zip(products, norms, their_norms, strict=True) if dot
            )
            difference = max(len(tokens), 1) - max(len(words), 1)
            total += cosines * exp(-(difference**2) / (2 * LENGTH_VARIANCE))
        return 10 * total / ORDERS / len(self._tokens[key])

    def _norm(self, grams: Counter[Gram]) -> list[float]:
        squares, weight, unseen = [0.0] * ORDERS, self._weights.get, self._unseen
        for gram, count in grams.items():
            squares[len(gram) - 1] += count * count * weight(gram, unseen)
        return list(map(sqrt, squares))
