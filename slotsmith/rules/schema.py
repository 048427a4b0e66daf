"""What a pack's YAML may hold. docs/rules.md explains every field."""

from typing import Any, Literal

from msgspec import Struct, structs

FORMAT = 1

SlotType = Literal["enum", "boolean", "scale", "list", "open", "number", "date"]
Strength = Literal["normal", "weak", "fallback", "hint"]


class PatternSpec(Struct, kw_only=True):
    match: str
    name: str = ""
    after: str = ""
    before: str = ""
    not_after: str = ""
    not_before: str = ""
    acts: list[str] = []
    priority: int = 0


class RuleSpec(PatternSpec, kw_only=True):
    value: str | None = None
    also: dict[str, str] = {}
    negated: str = ""
    strength: Strength = "normal"
    silent: bool = False


class CueSpec(PatternSpec, kw_only=True):
    negates: Literal["next", "previous", "nothing"]
    across: str = ""
    doubts: bool = False


class NegationSpec(Struct):
    cues: list[CueSpec] = []
    flips_across: str = ""
    denies_across: str = ""
    back_across: str = ""
    passed_on_by: str = ""
    settled_after: str = ""
    shared_by: str = ""
    listed_by: str = ""


class Fixture(Struct):
    text: str
    finds: dict[str, list[str]]
    denies: dict[str, list[str]] = {}
    mr: str = ""


class SlotSpec(Struct):
    slot: str
    type: SlotType | None = None
    values: list[str] = []
    special: list[str] = []
    examples: list[str] = []
    same: list[list[str]] = []
    neutral: str = ""
    group: str = ""
    negatable: bool | None = None
    header: bool | None = None
    several: bool | None = None
    placeholder: str = ""
    features: list[dict[str, str]] = []
    trim: list[str] = []
    split_at: str = ""
    inflected: bool | None = None
    macros: dict[str, str] = {}
    rules: list[RuleSpec] = []
    say: dict[str, str] = {}
    telltales: list[str] = []
    exclusives: list[str] = []
    tests: list[Fixture] = []


class Profile(Struct, frozen=True):
    """A convention for counting errors."""

    weak: Literal["ignored", "fallback", "counted"] = "ignored"
    repeats: Literal["reported", "added"] = "reported"
    one_way: list[str] = []
    opposite_only: list[str] = []
    left_out: list[str] = []


class Writing(Struct):
    """How a language joins tokens into sentences."""

    sentence_ends: list[str] = []
    abbreviations: list[str] = []
    no_space_before: list[str] = []
    no_space_after: list[str] = []
    capitals: list[str] = []
    agreeing: list[dict[str, str]] = []
    stand_in: str = ""
    conjunction: str = ""
    subject: str = ""


class PackSpec(Struct):
    format: int = FORMAT
    order: list[str] = []
    extends: list[str] = []
    imports: list[str] = []
    macros: dict[str, str] = {}
    spellings: dict[str, str] = {}
    articles: list[str] = []
    typos: list[str] = []
    not_typos: list[str] = []
    fillers: list[str] = []
    negation: NegationSpec | None = None
    writing: Writing | None = None
    acts: dict[str, str] = {}
    other_acts: bool | None = None
    profiles: dict[str, Profile] = {}
    tests: list[Fixture] = []


def as_written(value: Any) -> Any:
    """Plain strings, lists and tables, without the fields that are as their defaults have them."""
    match value:
        case Struct():
            fields = structs.fields(value)
            usual = {
                own.name: own.default_factory() if callable(own.default_factory) else own.default for own in fields
            }
            return {name: as_written(own) for name in usual if (own := getattr(value, name)) != usual[name]}
        case dict():
            return {str(key): as_written(own) for key, own in value.items()}
        case list():
            return list(map(as_written, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
