"""Meaning representations (MRs) and their E2E and ViGGO notations."""

import re
from functools import lru_cache

from msgspec import Struct

from slotsmith.corpus.errors import InputError

_ACT = re.compile(r"\s*(\??\w+)\s*\((.*)\)\s*", re.DOTALL)
_FACT = re.compile(r"(?:\s*,)?([^\[,]*)\[([^\[]*)")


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
    *pieces, rest = body.split("]")
    if rest.strip() not in ("", ","):
        raise _malformed(rest)
    if not pieces and not act:
        raise InputError("the MR is empty")
    return MR(tuple(map(_fact, pieces)), act)


@lru_cache(maxsize=1 << 14)
def _fact(piece: str) -> Fact:
    """From `, slot[value`. MRs share most of their facts."""
    found = _FACT.fullmatch(piece)
    if not found or not found[1].strip():
        raise _malformed(piece + "]")
    return Fact(found[1].strip(), found[2].strip())


def _malformed(rest: str) -> InputError:
    rest = rest.strip(", ")
    excerpt = rest if len(rest) <= 40 else rest[:40] + "…"
    cause = "a '[' is never closed in" if rest.count("[") > rest.count("]") else "expected slot[value] at"
    return InputError(f"malformed MR: {cause} {excerpt!r}")
