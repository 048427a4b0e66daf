"""Which facts of a meaning representation does a text state, and where?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from slotsmith.aligner.aligner import Aligner as Aligner
    from slotsmith.aligner.alignment import Alignment as Alignment
    from slotsmith.aligner.alignment import Mention as Mention
    from slotsmith.aligner.correction import Corrector as Corrector
    from slotsmith.aligner.datasets import align_dataset as align_dataset
    from slotsmith.aligner.explain import explain as explain
    from slotsmith.aligner.forms import surface_forms as surface_forms
    from slotsmith.aligner.wording import Wording as Wording
    from slotsmith.augment.correcting import correct_file as correct_file
    from slotsmith.augment.phrases import augment_phrases as augment_phrases
    from slotsmith.augment.prepare import prepare as prepare
    from slotsmith.augment.prepared import Prepared as Prepared
    from slotsmith.authoring.corruption import evaluate_pack as evaluate_pack
    from slotsmith.authoring.induction.accept import accept as accept
    from slotsmith.authoring.induction.induce import induce as induce
    from slotsmith.authoring.induction.suggest import suggest as suggest
    from slotsmith.authoring.lint import check_pack as check_pack
    from slotsmith.corpus.download import download as download
    from slotsmith.corpus.errors import InputError as InputError
    from slotsmith.corpus.files import read_examples as read_examples
    from slotsmith.corpus.mr import MR as MR
    from slotsmith.corpus.mr import Fact as Fact
    from slotsmith.corpus.mr import parse_mr as parse_mr
    from slotsmith.corpus.rows import Layout as Layout
    from slotsmith.models.generator import Generator as Generator
    from slotsmith.models.guidance import Guidance as Guidance
    from slotsmith.models.planning.plans import plan as plan
    from slotsmith.models.realiser import realise as realise
    from slotsmith.models.stress import stress as stress
    from slotsmith.models.training import export as export
    from slotsmith.models.training import train as train
    from slotsmith.report.figure import forms_figure as forms_figure
    from slotsmith.report.html import html_report as html_report
    from slotsmith.rules.load import load_pack as load_pack
    from slotsmith.scoring.compare import Comparison as Comparison
    from slotsmith.scoring.compare import compare as compare
    from slotsmith.scoring.evaluate import score as score
    from slotsmith.scoring.rerank import Choice as Choice
    from slotsmith.scoring.rerank import rerank as rerank
    from slotsmith.scoring.rerank import rerank_all as rerank_all
    from slotsmith.scoring.reward import Reward as Reward
    from slotsmith.scoring.ser import Score as Score

# Imported on first use, so that each command loads only what it needs.
_HOMES = {
    "Aligner": "aligner.aligner",
    "Alignment": "aligner.alignment",
    "Mention": "aligner.alignment",
    "explain": "aligner.explain",
    "InputError": "corpus.errors",
    "read_examples": "corpus.files",
    "MR": "corpus.mr",
    "Fact": "corpus.mr",
    "parse_mr": "corpus.mr",
    "load_pack": "rules.load",
    "Score": "scoring.ser",
    "score": "scoring.evaluate",
    "compare": "scoring.compare",
    "Comparison": "scoring.compare",
    "html_report": "report.html",
    "rerank": "scoring.rerank",
    "rerank_all": "scoring.rerank",
    "Choice": "scoring.rerank",
    "Reward": "scoring.reward",
    "align_dataset": "aligner.datasets",
    "download": "corpus.download",
    "correct_file": "augment.correcting",
    "Corrector": "aligner.correction",
    "surface_forms": "aligner.forms",
    "forms_figure": "report.figure",
    "Wording": "aligner.wording",
    "augment_phrases": "augment.phrases",
    "prepare": "augment.prepare",
    "Prepared": "augment.prepared",
    "Layout": "corpus.rows",
    "Guidance": "models.guidance",
    "induce": "authoring.induction.induce",
    "check_pack": "authoring.lint",
    "evaluate_pack": "authoring.corruption",
    "suggest": "authoring.induction.suggest",
    "accept": "authoring.induction.accept",
    "train": "models.training",
    "export": "models.training",
    "Generator": "models.generator",
    "realise": "models.realiser",
    "plan": "models.planning.plans",
    "stress": "models.stress",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'slotsmith' has no attribute '{name}'")
    return getattr(import_module(f"slotsmith.{_HOMES[name]}"), name)
