"""The JSON Schema by which editors complete and check a pack's documents."""

from typing import Any

import msgspec

from slotsmith.rules.schema import PackSpec, SlotSpec


def pack_schema() -> dict[str, Any]:
    """Made from the structs that packs are read into, so it cannot fall behind them."""
    (settings, slot), structs = msgspec.json.schema_components(
        [PackSpec, SlotSpec], ref_template="#/definitions/{name}"
    )
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A document of a slotsmith rule pack",
        "if": {"required": ["slot"]},
        "then": slot,
        "else": settings,
        "definitions": {name: _as_yaml(struct) for name, struct in structs.items()},
    }


def _as_yaml(schema: dict[str, Any]) -> dict[str, Any]:
    """An editor reads `5` as a number and perhaps `yes` as a boolean. One item may stand for its list."""
    schema = {key: value for key, value in schema.items() if key != "default"}
    if "anyOf" in schema:
        return _as_yaml(next(option for option in schema["anyOf"] if option != {"type": "null"}))
    match schema.get("type"):
        case "string":
            return {"type": ["string", "number", "boolean", "null"]}
        case "boolean":
            return {"enum": ["yes", "no", True, False]}
        case "array":
            item = _as_yaml(schema["items"])
            return {"anyOf": [{"type": "array", "items": item}, item]}
        case "object" if "properties" in schema:
            fields = {name: _as_yaml(field) for name, field in schema["properties"].items()}
            return schema | {"properties": fields, "additionalProperties": False}
        case "object":
            return schema | {"additionalProperties": _as_yaml(schema["additionalProperties"])}
    return schema
