"""The stages, put together."""

from collections.abc import Iterable, Iterator
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any

from slotsmith.aligner.alignment import Alignment, Excerpt, Mention
from slotsmith.aligner.claims import claim_values
from slotsmith.aligner.expected import Expected, Interpreter, as_given
from slotsmith.aligner.passage import Passage
from slotsmith.aligner.readings import Reader, Reading
from slotsmith.aligner.unexplained import unexplained_words
from slotsmith.aligner.verdict import Verdict, Wrong, judge
from slotsmith.corpus.chunks import Jobs, map_chunks
from slotsmith.corpus.errors import InputError, suggest
from slotsmith.corpus.files import rows_of
from slotsmith.corpus.mr import MR, Fact, parse_mr
from slotsmith.corpus.rows import Row, for_each
from slotsmith.corpus.source import StrPath
from slotsmith.rules.lexicon import Lexicon, Memo
from slotsmith.rules.load import load_pack, packed, unpacked
from slotsmith.rules.pack import Pack

MAX_TEXT = 2_000_000

_NO_MR = MR(())
_start = attrgetter("start")


class Aligner:
    """Finds the facts that texts state. `rules` is `e2e`, `viggo`, a pack's path or a loaded pack."""

    def __init__(self, rules: str | Path | Pack, profile: str = "default") -> None:
        pack = self.pack = rules if isinstance(rules, Pack) else load_pack(rules)
        if profile not in pack.profiles:
            raise InputError(f"the {pack.name} pack has no profile '{profile}'. {suggest(profile, pack.profiles)}")
        self.profile, self._conventions = profile, pack.profiles[profile]
        self.reader, self._lexicon = Reader(pack), Lexicon(pack)
        interpret = Interpreter(pack, self._conventions)
        self.expected: Memo[str | MR, Expected] = Memo(
            lambda mr: interpret(parse_mr(mr) if isinstance(mr, str) else mr), limit=10_000
        )

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the caches, so that `datasets` finds the same fingerprint however warm the aligner is."""
        return _unpickled, (packed(self.pack), self.profile)

    def align(self, mr: str | MR | None, text: str, unexplained: bool = False) -> Alignment:
        """Where `text` states which facts, and how they differ from `mr`. With no MR, every fact is an addition."""
        mr = _NO_MR if mr is None else mr
        expected, passage, readings = self.read(mr, text)
        verdict = judge(readings, expected, self.pack, self._conventions)
        mentions: list[Mention] = []
        denials: list[Mention] = []
        for reading in readings:
            (denials if reading.denied else mentions).append(self._mention(reading, expected, passage))
        mentions.sort(key=_start)  # a table is read by column
        denials.sort(key=_start)
        wrong = [(expected.spell(Fact(item.slot, item.value)), item.said) for item in verdict.wrong]
        return Alignment(
            str(mr),
            text,
            mentions,
            denials,
            missing=list(map(expected.spell, verdict.missing)),
            added=list(map(expected.spell, verdict.added)),
            wrong=[Wrong(fact.slot, fact.value, said) for fact, said in wrong],
            repeated=list(map(expected.spell, verdict.repeated)),
            unexplained=unexplained_words(passage, expected, self.reader.automaton, self.pack) if unexplained else None,
        )

    def align_all(self, rows: StrPath | Iterable[Row], jobs: Jobs = 1) -> Iterator[Alignment]:
        """Align `(mr, text)` pairs or a file lazily, in order."""
        return chain.from_iterable(map_chunks(self.align_chunk, rows_of(rows), jobs))

    def align_chunk(self, rows: list[Row], unexplained: bool = False) -> list[Alignment]:
        return list(for_each(lambda row: self.align(row[0], row[1], unexplained), rows))

    def check(self, mr: str | MR, text: str) -> tuple[Expected, list[Reading], Verdict]:
        """In the pack's spelling and in terms of tokens: scoring needs no offsets."""
        expected, _, readings = self.read(mr, text)
        return expected, readings, judge(readings, expected, self.pack, self._conventions)

    def read(self, mr: str | MR, text: str) -> tuple[Expected, Passage, list[Reading]]:
        """What a text states and denies, before any verdict."""
        expected, passage = self.prepare(mr, text)
        return expected, passage, self.reader.read(passage, expected)

    def prepare(self, mr: str | MR, text: str) -> tuple[Expected, Passage]:
        """The MR as the pack reads it, and the text as the automaton does."""
        if not isinstance(text, str) or not isinstance(mr, (str, MR)):
            raise InputError(f"the MR and the text must be strings, not {type(mr).__name__} and {type(text).__name__}")
        if len(text) > MAX_TEXT:
            raise InputError(f"the text is longer than {MAX_TEXT:,} characters")
        expected, passage = self.expected[mr], Passage(text, self._lexicon)
        claim_values(passage, expected, self.pack.gazetteer, self._lexicon)
        return expected, passage

    def _mention(self, reading: Reading, expected: Expected, passage: Passage) -> Mention:
        fact = expected.spell(as_given(reading.fact, expected, self.pack))
        cue = reading.cue and Excerpt(*passage.excerpt(*reading.cue))
        weak = reading.rule.strength == "weak"
        return Mention(fact.slot, fact.value, *passage.excerpt(reading.start, reading.end), reading.rule.id, cue, weak)


def _unpickled(pack: tuple[str, str, bytes], profile: str) -> Aligner:
    return Aligner(unpacked(*pack), profile)
