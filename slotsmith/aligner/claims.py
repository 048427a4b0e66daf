"""Claiming open values: each becomes one token, which hides its words from the rules."""

from collections.abc import Iterator

from slotsmith.aligner.expected import Expected, Sought
from slotsmith.aligner.passage import Passage
from slotsmith.rules.lexicon import Lexicon, Symbol, Token, typo_distance
from slotsmith.rules.names import NameIndex
from slotsmith.rules.pack import Name

Claim = tuple[int, int, Name]

_NO_LABELS: Symbol = frozenset()
_SAFE_LENGTH = 8  # a shorter word that is nearly a name is likelier to be another word


def claim_values(passage: Passage, expected: Expected, gazetteer: NameIndex, lexicon: Lexicon) -> None:
    claims = _exact(passage, expected.names, gazetteer)
    tokens = _merge(passage.tokens, claims, lexicon) if claims else passage.tokens
    found = [claim[2] for claim in claims]
    for sought in expected.sought:
        if sought.name not in found and (loose := min(_loose(tokens, sought, passage.uncased), default=None)):
            tokens = _merge(tokens, [(loose[2], loose[3], sought.name)], lexicon)
    passage.tokens = tokens
    passage.symbols = [token.symbol for token in tokens]


def _exact(passage: Passage, own: NameIndex, listed: NameIndex) -> list[Claim]:
    """The longest name at each place, from the left; the MR's reading of a name comes before the gazetteer's."""
    tokens, claims, free = passage.tokens, [], 0
    for start, token in enumerate(tokens):
        key = token.key
        if (key in listed or key in own) and start >= free:
            claim, end = None, start + 1
            while token.text and (key in listed or key in own):
                name = token.key and (own.get(key) or listed.get(key))
                if name and (not name.needs_capital or passage.uncased or not token.text.islower()):
                    claim = start, end, name
                token = tokens[end]
                key += token.key
                end += 1
            if claim:
                claims.append(claim)
                free = claim[1]
    return claims


def _loose(tokens: list[Token], sought: Sought, uncased: bool) -> Iterator[tuple[int, int, int, int]]:
    """Places where a value stands shortened, misspelt or in lower case: edits, minus length, start, end."""
    initials = {form[0] for form in sought.forms}
    for start, first in enumerate(tokens):
        if first.key[:1] not in initials:
            continue
        key = ""
        for end, token in enumerate(tokens[start : start + sought.tokens + 1], start + 1):
            if token.name or not token.text:
                break
            key += token.key
            for rank, form in enumerate(sought.forms if token.key else ()):
                edits = typo_distance(key, form)
                if edits is None or form[0] != key[0] or _digits(key) != _digits(form):
                    continue
                whole = not edits and (not rank or sought.name.needs_capital)
                if whole or not first.text.islower() or uncased or (edits and len(key) >= _SAFE_LENGTH):
                    yield edits, -len(key), start, end


def _digits(key: str) -> str:
    return "".join(filter(str.isdigit, key))


def _merge(tokens: list[Token], claims: list[Claim], lexicon: Lexicon) -> list[Token]:
    merged, done = [], 0
    for start, end, name in claims:
        # One word keeps its own labels, so that a longer match can still take it: "first" in "first person".
        symbol = lexicon.claimed[name.slot, name.from_mr, tokens[start].symbol if end - start == 1 else _NO_LABELS]
        merged += tokens[done:start]
        merged.append(Token(name.value, "", symbol, "", 0, name, end - start))
        done = end
    return merged + tokens[done:]
