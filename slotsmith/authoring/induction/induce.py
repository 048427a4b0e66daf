"""Inducing a whole pack."""
import os, time
import numpy as np
from collections import Counter
from msgspec.structs import replace
from slotsmith.authoring.induction import numbers
from slotsmith.authoring.induction.draft import *
from slotsmith.authoring.induction.language import *
from slotsmith.authoring.induction.survey import *
from slotsmith.authoring.induction.names import *
from slotsmith.authoring.induction.patterns import *
from slotsmith.authoring.induction.ledger import *
from slotsmith.authoring.induction.miner import *
from slotsmith.authoring.induction.figures import *
from slotsmith.authoring.induction.pruning import *
from slotsmith.authoring.induction.equivalents import *
from slotsmith.rules.patterns import expand
from slotsmith.rules.schema import *
from slotsmith.rules.tokens import words
from random import Random

def log(*a):
    if os.environ.get("V"): print(round(time.process_time(),1), *a)

def induce(examples):
    known = conventions()
    language = guess_language([t for _, t in examples])
    base = language_pack(language)
    speller = Speller(base.spellings, base.articles)
    pairs = [speller.pair(*e) for e in examples]
    surveys = survey(pairs, speller, known.special)
    describe_names(surveys, pairs, speller)
    acts = Counter(mr.act for mr, _ in examples)
    settings = PackSpec(imports=[language], macros={PAUSE: known.pause}, acts={a or "none": "{facts}" for a, _ in acts.most_common()})
    draft = Draft(settings, {s.spec.slot: s.spec for s in surveys}, [])
    taken = set(); digits = {}
    for s in surveys:
        spec = s.spec
        values = [v for v in s.rows if v and v not in spec.special]
        if spec.type == "open" or (spec.type == "number" and len(values) >= 10):
            spec.placeholder = placeholder_for(spec.slot, taken); taken.add(spec.placeholder)
        if spec.type in ("open", "number"): spec.negatable = False
        if spec.type == "number":
            digits[spec.slot] = d = numbers.digits_of(values)
            spec.macros = {numbers.MACRO: rf"/\d{{{d}}}/" if d else "<number>"}
            draft.patterns += [Pattern(spec.slot, sh, bare_phrase(sh), strength="hint") for sh in numbers.common_shapes(values)][:0]
        if spec.type in ("enum", "list"):
            draft.patterns += [Pattern(spec.slot, v, phrase_of(v)) for v in spec.values if phrase_of(v)]
    log("survey", [(s.spec.slot, s.spec.type) for s in surveys])
    stops = {"": frozenset(expand("<blockers>", language)), PAUSE: frozenset(expand(known.pause, language))}
    spelt = frozenset(expand("<number>", language)) & base.spellings.keys()
    def mine(ledger, lenient=False):
        figures = {s: np.array([(len(w) == d and w.isdecimal()) if d else (w[0].isdigit() or w in spelt) for w in ledger.words]) for s, d in digits.items()}
        return list(Miner(ledger, Vocabulary(stops, figures), lenient).mine())
    shuffled = Random(0).sample(examples, len(examples))
    def read(n):
        ledger = Ledger(draft.aligner(), shuffled[:n]); log("read", len(draft.patterns), ledger.errors().total() / len(ledger.given_row)); return ledger
    literal = draft.patterns
    def seed(ledger):
        right, faulty = Counter(), Counter()
        for m in ledger.mentions:
            right[m.rule.id] += m.right; faulty[m.rule.id] += m.faulty
        bad = {pattern_number(r) for r in faulty if faulty[r] > 0.25 * right[r] + 1}
        return [p for n, p in enumerate(literal) if n not in bad]
    draft.patterns = seed(read(8000))
    draft.patterns += mine(read(8000), True)
    same = equivalents(read(8000))
    log(same)
    if same:
        for s, g in same.items(): draft.slots[s].same = g
        draft.patterns = literal
        draft.patterns = seed(read(8000))
        draft.patterns += mine(read(8000), True)
    kept = sum(p in literal for p in draft.patterns)
    for n in [8000, 16000, 50000, 50000][:int(P("R", 4))]:
        ledger = read(n)
        fewer = pruned(ledger, draft.patterns, kept)
        if len(fewer) < len(draft.patterns):
            draft.patterns = fewer
            ledger = read(n)
        draft.patterns += [p for p in mine(ledger) if p not in draft.patterns]
    draft.patterns = pruned(read(50000), draft.patterns, kept)
    for s in surveys:
        if s.spec.type == "number":
            draft.patterns += [Pattern(s.spec.slot, sh, bare_phrase(sh), strength="hint") for sh in numbers.common_shapes(s.rows)]
    for p in literal:
        if p not in draft.patterns and len(p.value) > 6 and len(p.phrase) == 1 and not draft.slots[p.slot].same: draft.patterns.append(replace(p, strength="weak"))
    d = draft.folded()
    return "---\n".join(map(page, [d.settings, *d.slots.values()]))
