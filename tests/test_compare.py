import csv
import json

import pytest
from scipy.stats import binom, ttest_ind

from slotsmith import InputError, compare, score
from slotsmith.corpus.systems import name_systems


def run(errors, size=100):
    return [(f"name[Place {n}]", "Nothing." if n < errors else f"Place {n} is open.") for n in range(size)]


def test_an_interval_matches_the_binomial():
    result = score(run(30, 200), confidence=True)
    assert result.confidence["ser"] == pytest.approx(
        [bound / 200 for bound in binom.interval(0.95, 200, 0.15)], abs=0.011
    )
    assert result == score(run(30, 200), confidence=True)


def test_repeating_rows_does_not_narrow_an_interval():
    assert score(run(30) * 4, confidence=True).confidence == score(run(30), confidence=True).confidence


def test_the_bootstrap_is_paired():
    systems = compare({"base": run(40), "same": run(40)[::-1], "near": run(41), "far": run(48)}).systems
    p = {system.name: system.metrics["ser"].p for system in systems}
    assert (p["base"], p["same"]) == (None, 1)
    assert p["near"] > 0.3
    assert p["far"] < 0.02  # unpaired, 40 against 48 of 100 would be no difference


def test_seeds_give_a_mean_and_welchs_test():
    base, new = compare({"base": [run(10), run(12), run(17)], "new": [run(2), run(3)]}).systems
    assert (base.runs, base.metrics["ser"].value) == (3, pytest.approx(0.13))
    assert new.metrics["ser"].welch_p == pytest.approx(ttest_ind([2, 3], [10, 12, 17], equal_var=False).pvalue)


def test_systems_must_share_their_mrs():
    with pytest.raises(InputError, match="b has 99 MRs, 99 of them among the 100 of a"):
        compare({"a": run(0), "b": run(0, 99)})


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [
        (["out/a.tsv", "out/b.v2.txt.gz"], {"a": 1, "b.v2": 1}),
        (["a.seed1.txt", "a.seed2.txt", "b_seed1.txt"], {"a": 2, "b": 1}),
        (["r/big/out.txt", "r/small/out.txt"], {"big/out": 1, "small/out": 1}),
        (["big/seed1.txt", "big/seed2.txt", "small/seed1.txt"], {"big": 2, "small": 1}),
        (["x=1.txt", "y=2.txt", "x=3.txt"], {"x": 2, "y": 1}),
    ],
)
def test_names_and_seeds(arguments, runs):
    assert {name: len(files) for name, files in name_systems(arguments).items()} == runs


@pytest.fixture
def shown(cli, write, tmp_path):
    for name, errors in ("a1", 10), ("a2", 12), ("b1", 40), ("b2", 41):
        write(json.dumps(run(errors)), f"{name}.json")
    systems = f"base={tmp_path}/a*.json", f"@x_1|<b>&={tmp_path}/b*.json"
    return lambda form: cli("compare", *systems, "--format", form)[1]


def test_formats_keep_names_as_text(shown):
    assert "40.50 ± 0.71*†" in shown("text")
    assert r"| @x\_1\|\<b\>\& |" in shown("markdown")
    assert r"@x\_1\textbar{}\ensuremath{<}b\ensuremath{>}\&" in shown("latex")
    rows = list(csv.DictReader(shown("csv").splitlines()))
    assert [(row["system"], float(row["ser"])) for row in rows] == [("base", 0.11), ("'@x_1|<b>&", 0.405)]
    assert json.loads(shown("json"))["systems"][1]["metrics"]["ser"]["runs"] == [0.4, 0.41]
