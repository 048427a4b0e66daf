import json
import os

import pytest

ROWS = "mr,text\nname[A],A is here.\n"


def test_a_file_gets_what_stdout_would(cli, write, tmp_path):
    rows, out = write(ROWS, "rows.csv"), tmp_path / "out"
    for command in "align", "score", "compare":
        assert cli(command, rows, "-o", out)[:2] == (0, "")
        assert out.read_text("utf-8") == cli(command, rows)[1] != ""


def test_what_align_writes_can_be_scored(cli, write, tmp_path):
    cli("align", write(ROWS, "rows.csv"), "--format", "jsonl", "-o", tmp_path / "out.jsonl")
    assert json.loads(cli("score", tmp_path / "out.jsonl", "--format", "json")[1])["perfect"] == 1


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("command", ["align", "score", "compare", "report"])
def test_an_input_is_never_overwritten(cli, write, tmp_path, command, link):
    rows = write(ROWS, "rows.csv")
    link(rows, tmp_path / "alias")
    code, _, err = cli(command, rows, "-o", tmp_path / "alias")
    assert (code, rows.read_text()) == (2, ROWS)
    assert "is also an input" in err


def test_a_packs_parent_is_an_input_too(cli, write):
    parent = write("extends: e2e", "parent.yaml")
    assert cli("score", write(ROWS, "rows.csv"), "--rules", write("extends: parent.yaml"), "-o", parent)[0] == 2


def test_a_failure_leaves_the_old_file_and_no_other(cli, write, tmp_path):
    rows, out = write(ROWS + "name[A],A.\n" * 600 + "name[B,B.\n", "rows.csv"), write("old", "out.txt")
    assert cli("align", rows, "-o", out)[0] == 2
    assert (out.read_text(), set(tmp_path.iterdir())) == ("old", {rows, out})


def test_a_missing_folder_is_named(cli, write, tmp_path):
    code, _, err = cli("score", write(ROWS, "rows.csv"), "-o", tmp_path / "no" / "out")
    assert (code, "cannot be written" in err) == (2, True)
