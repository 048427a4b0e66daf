"""Writing a pack's documents as YAML, with comments."""

from collections.abc import Sequence
from textwrap import indent, wrap
from typing import Any

import yaml
from msgspec import Struct, structs

from slotsmith.rules.schema import PackSpec, RuleSpec, SlotSpec

WIDTH = 120
_FIRST = ("slot", "type", "imports", "extends", "name", "match", "text")


class _Dumper(yaml.SafeDumper):
    """Packs read every scalar as a string, so `yes` and `5` need no quotes."""

    yaml_implicit_resolvers = {}

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def choose_scalar_style(self) -> str:
        # Left plain or in single quotes, line breaks would be hard to read, and some would not come back.
        value: str = self.event.value  # type: ignore[union-attr]
        return "'" if not value else super().choose_scalar_style() if value.isprintable() else '"'  # type: ignore[no-untyped-call,no-any-return]


def comment(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return "".join(f"# {line}\n" for line in wrap(printable, WIDTH - 4))


def page(spec: PackSpec | SlotSpec, notes: Sequence[str] = ()) -> str:
    """One document. `notes` go above a slot's rules, one for each."""
    parts = []
    for key, value in _plain(spec).items():
        if key == "rules":
            rules = zip(value, notes or [""] * len(value), strict=True)
            parts += ["rules:\n", *(indent(comment(note) + _item(rule), "  ") for rule, note in rules)]
        elif key == "tests":
            parts += ["tests:\n", *(indent(_item(fixture), "  ") for fixture in value)]
        else:
            parts.append(_dump({key: value}, None if isinstance(value, list) or key in ("writing", "negation") else False))
    return "".join(parts)


def rule_text(rule: RuleSpec) -> str:
    return _item(_plain(rule))


def _item(fields: dict[str, Any]) -> str:
    """On one line if it fits."""
    line = _dump(fields, True)
    return f"- {line}" if len(line) < WIDTH - 8 and line.count("\n") == 1 else _dump([fields], _flows(fields))


def _flows(fields: dict[str, Any]) -> bool | None:
    return None if any(isinstance(value, list | dict) for value in fields.values()) else False


def _dump(data: object, flow: bool | None) -> str:
    return yaml.dump(data, Dumper=_Dumper, default_flow_style=flow, sort_keys=False, allow_unicode=True, width=WIDTH - 20)


def _plain(value: Any) -> Any:
    """Strings, lists and tables, without the fields that have their default."""
    if isinstance(value, Struct):
        fields = sorted(structs.fields(value), key=lambda field: field.name not in _FIRST)
        usual = {f.name: f.default_factory() if callable(f.default_factory) else f.default for f in fields}
        return {name: _plain(own) for name in usual if (own := getattr(value, name)) != usual[name]}
    if isinstance(value, dict):
        return {str(key): _plain(own[0] if isinstance(own, list) and len(own) == 1 else own) for key, own in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return ("yes" if value else "no") if isinstance(value, bool) else "".join(str(value))
