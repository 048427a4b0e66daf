"""Meaning representations (MRs) and their E2E and ViGGO notations."""

import re
from functools import lru_cache

from msgspec import Struct

from slotsmith.corpus.errors import InputError

_ACT = re.compile(r"\s*(\??\w+)\s*\((.*)\)\s*", re.DOTALL)
_FACT = re.compile(r"([^\[\],]*)\[([^\[\]]*)\]\s*,?\s*")


class Fact(Struct, frozen=True, order=True, cache_hash=True, gc=False):
    """A slot and its value; the value is empty when the slot is only asked about."""

    slot: str
    value: str

    def __str__(self) -> str:
        return f"{self.slot}[{self.value}]"


class MR(Struct, frozen=True, gc=False):
    """Facts under an optional dialogue act. Values are raw: the pack splits lists."""

    facts: tuple[Fact, ...]
    act: str = ""

    def __str__(self) -> str:
        body = ", ".join(map(str, self.facts))
        return f"{self.act}({body})" if self.act else body


def parse_mr(notation: str) -> MR:
    """Read `name[Aromi], food[Thai]` or `inform(name[Portal], genres[puzzle, shooter])`."""
    framed = _ACT.fullmatch(notation)
    act, body = framed.groups() if framed else ("", notation)
    body = body.strip()
    if not body and not act:
        raise InputError("the MR is empty")
    facts, position = [], 0
    while position < len(body):
        found = _FACT.match(body, position)
        if not found or not found[1].strip():
            raise InputError(f"malformed MR: {_fault(body[position:])}")
        facts.append(_fact(*found.groups()))
        position = found.end()
    return MR(tuple(facts), act)


@lru_cache(maxsize=1 << 14)
def _fact(slot: str, value: str) -> Fact:
    return Fact(slot.strip(), value.strip())


def _fault(rest: str) -> str:
    excerpt = rest if len(rest) <= 40 else rest[:40] + "…"
    if rest.count("[") > rest.count("]"):
        return f"a '[' is never closed in {excerpt!r}"
    return f"expected slot[value] at {excerpt!r}"
