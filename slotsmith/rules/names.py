"""Indexing open values, from the gazetteer or an MR, so that they can be found token by token."""

from itertools import accumulate

from slotsmith.rules.pack import Name
from slotsmith.rules.tokens import key_of, words

NameIndex = dict[str, Name | None]


def index_name(
    slot: str, value: str, spelling: str, articles: list[str], spellings: dict[str, str], from_mr: bool
) -> NameIndex:
    """The key of `spelling`, with and without its article; None marks a key's beginning."""
    keys = [key for word in words(spelling) if (key := key_of(word, spellings))]
    bare = keys[1:] if len(keys) > 1 and keys[0] in articles else keys
    name = Name(slot, value, len(bare) == 1 and spelling != spelling.lower(), from_mr)
    index: NameIndex = dict.fromkeys([*accumulate(keys), *accumulate(bare)])
    return index | dict.fromkeys(["".join(keys), "".join(bare)], name) if keys else {}


def add_names(index: NameIndex, more: NameIndex) -> None:
    """Where two names share a key, the first stays."""
    for key, name in more.items():
        if index.get(key) is None:
            index[key] = name
