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
from slotsmith.authoring.induction.learning import *
from slotsmith.authoring.induction.vocabulary import *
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
    describe_names(surveys, pairs, speller, base.fillers)
    acts = Counter(mr.act for mr, _ in examples)
    settings = PackSpec(imports=[language], macros={PAUSE: known.pause}, acts={a or "none": "{facts}" for a, _ in acts.most_common()})
    draft = Draft(settings, {s.spec.slot: s.spec for s in surveys}, [])
    vocabulary = Vocabulary(language, known.pause)
    taken = set()
    for s in surveys:
        spec = s.spec
        values = [v for v in s.rows if v and v not in spec.special]
        if spec.type == "open" or (spec.type == "number" and len(values) >= 10):
            spec.placeholder = placeholder_for(spec.slot, taken); taken.add(spec.placeholder)
        if spec.type in ("open", "number"): spec.negatable = False
        if spec.type == "number":
            spec.macros = {numbers.MACRO: vocabulary.figure(values).template}
    log("survey")
    d = learn(draft, Random(0).sample(examples, len(examples)), vocabulary).folded()
    return "---\n".join(map(page, [d.settings, *d.slots.values()]))
