"""Writing accepted suggestions into a pack. They go in new documents at its end, so every old byte stays."""

import os
from collections.abc import Sequence
from pathlib import Path

from slotsmith.authoring.induction.draft import compiled
from slotsmith.authoring.induction.pages import page
from slotsmith.authoring.induction.proofs import refreshed
from slotsmith.authoring.induction.suggest import Suggestion
from slotsmith.corpus.errors import InputError
from slotsmith.corpus.output import replacing
from slotsmith.rules.load import files_of
from slotsmith.rules.locate import GRAMMARS, locate, pack_files
from slotsmith.rules.schema import FORMAT, PackSpec, SlotSpec


def destination(pack: str | Path, output: Path | None) -> Path:
    """The file that `accept` writes: a new one, or the pack's last."""
    if output:
        if output.exists():
            raise InputError(f"{output} exists. Name a new file, or leave out -o to add to the pack itself.")
        return output
    if GRAMMARS.resolve() in locate(pack).resolve().parents:
        raise InputError(f"the {pack} pack is built in. Give -o for a new pack that extends it.")
    return pack_files(locate(pack))[-1]


def chosen(offered: Sequence[Suggestion], choice: str) -> list[Suggestion]:
    """`choice` is `all`, or numbers from 1 with commas between."""
    if choice == "all":
        return list(offered)
    by_number = {str(number): suggestion for number, suggestion in enumerate(offered, 1)}
    numbers = dict.fromkeys(number.strip() for number in choice.split(","))
    if unknown := [number for number in numbers if number not in by_number]:
        raise InputError(f"no suggestion '{unknown[0]}' among the {len(offered)}. Give numbers, as in 1,3, or all.")
    return [by_number[number] for number in numbers]


def accept(pack: str | Path, suggestions: Sequence[Suggestion], output: Path | None = None) -> Path:
    """Add suggestions to a pack or, given `output`, write a pack that extends it with them. Gives the file written."""
    path, source = destination(pack, output), locate(pack).resolve()
    slots: dict[str, SlotSpec] = {}
    for suggestion in suggestions:
        slot = slots.setdefault(suggestion.slot, SlotSpec(suggestion.slot))
        slot.rules.append(suggestion.rule)
        slot.macros |= suggestion.macros
    # A fixture was made with all the suggestions in place, and may have shown another that is not taken.
    aligner = compiled([PackSpec(extends=[str(source)]), *slots.values()])
    pages = []
    for name, slot in slots.items():
        own = [suggestion for suggestion in suggestions if suggestion.slot == name]
        slot.tests = [refreshed(aligner, name, suggestion.fixture) for suggestion in own]
        pages.append("---\n" + page(slot, [f"Rows gained: {one.gained:,}; lost: {one.lost:,}." for one in own]))

    if output:
        relative = os.path.join(".", os.path.relpath(source, output.resolve().parent))
        extends = source.name if source.parent == GRAMMARS.resolve() else relative
        old = f"format: {FORMAT}\n{page(PackSpec(extends=[extends]))}".encode()
    else:
        old = path.read_bytes()
    added = "\n" * (not old.endswith(b"\n")) + "".join(pages)
    with replacing(path, files_of(pack) if output else []) as file:
        file.write(old + added.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode())
    return path
