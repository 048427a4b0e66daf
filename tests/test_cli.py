import json
import signal
import subprocess
import sys

import pytest
from conftest import EXAMPLES

from slotsmith.report.terminal import show_alignment

RESTAURANTS = EXAMPLES / "restaurants.csv"
COMMAND = [sys.executable, "-m", "slotsmith"]


def test_align_keeps_its_contract(cli, write):
    code, out, err = cli(
        "align", write('mr,text\n"name[Aromi], food[Thai]",Aromi is a pub.', "a.csv"), "--format=jsonl"
    )
    assert (code, err) == (0, "Using the e2e pack.\n")
    assert json.loads(out) == {
        "mr": "name[Aromi], food[Thai]",
        "text": "Aromi is a pub.",
        "mentions": [
            {"slot": "name", "value": "Aromi", "start": 0, "end": 5, "text": "Aromi", "rule": "name/from-mr"},
            {"slot": "eatType", "value": "pub", "start": 11, "end": 14, "text": "pub", "rule": "eatType/pub"},
        ],
        "denials": [],
        "missing": [{"slot": "food", "value": "Thai"}],
        "added": [{"slot": "eatType", "value": "pub"}],
        "wrong": [],
        "repeated": [],
    }


def test_score_keeps_its_contract(cli):
    _, out, err = cli("score", EXAMPLES / "games.jsonl", "--format", "json")
    result = json.loads(out)
    assert "viggo" in err
    assert (result["rows"], result["slots"], result["wrong"], result["ser"]) == (3, 12, 1, 1 / 12)
    assert result["outcomes"] == {"ok": 2, "added": 0, "missing": 0, "added_missing": 1}
    assert {"missing", "added", "repeated", "per_slot", "signature"} <= result.keys()


@pytest.mark.parametrize(("limit", "code"), [("0.1", 1), ("10%", 1), ("20%", 0), ("2", 2), ("nan", 2)])
def test_max_ser_is_a_gate(cli, limit, code):
    assert cli("score", RESTAURANTS, "--max-ser", limit)[0] == code


def test_a_malformed_mr_gives_file_row_and_cause(cli, write):
    file = write("mr,text\nname[A],A.\nname[B,B.".replace("name[B", '"name[B"'), "rows.csv")
    code, _, err = cli("score", file)
    assert code == 2
    assert f"error: {file}, line 3: malformed MR: a '[' is never closed" in err


def test_explain(cli):
    code, out, _ = cli("explain", "It isn't a pub.", "--mr", "eatType[pub]")
    assert code == 0
    assert "denies eatType[pub], negated by “isn't”" in out


def test_spans_are_coloured_but_users_text_cannot_drive_the_terminal(e2e):
    shown = show_alignment(e2e.align("eatType[pub]", "A pub.\x1b[2J"))
    assert "m[pub]\x1b[0m" in shown
    assert "\x1b[2J" not in shown


@pytest.fixture
def long_run(write):
    header, *rows = RESTAURANTS.read_text("utf-8").splitlines(keepends=True)
    file = write(header + "".join(rows) * 4000, "long.csv")
    command = [*COMMAND, "align", file, "--rules", "e2e", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def test_a_closed_pipe_leaves_no_traceback(long_run):
    long_run.stdout.close()
    assert long_run.stderr.read() == b""


def test_ctrl_c_leaves_no_traceback(long_run):
    long_run.send_signal(signal.SIGINT)
    assert (long_run.communicate()[1].strip(), long_run.returncode) == (b"", 130)
