"""A pack, with all that it extends and imports, as one YAML file."""

from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct, structs

from slotsmith.rules.locate import locate
from slotsmith.rules.merge import gather
from slotsmith.rules.source import Mistakes


def flattened(pack: str | Path) -> str:
    """Tables of macros stay in documents of their own, since a macro may extend an older one."""
    draft = gather(locate(pack), Mistakes())
    documents: list[object] = [{"format": draft.settings.format}]
    documents += [{"macros": macros} for macros in draft.macros if macros]
    documents.append(structs.replace(draft.settings, macros={}, extends=[], imports=[]))
    for name, slot in draft.slots.items():
        documents += [{"slot": name, "macros": macros} for macros in draft.slot_macros[name] if macros]
        documents.append(structs.replace(slot, macros={}))
    return yaml.safe_dump_all(_plain(documents), allow_unicode=True, sort_keys=False, width=120)


def _plain(value: Any) -> Any:
    """Without the fields that are as their defaults have them."""
    match value:
        case Struct():
            own = ((field, getattr(value, field.name)) for field in structs.fields(value))
            return {
                field.name: _plain(item)
                for field, item in own
                if field.required
                or item != (field.default_factory() if callable(field.default_factory) else field.default)
            }
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case bool():
            return "yes" if value else "no"
        case list():
            return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value
