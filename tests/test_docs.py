import re
import shlex
from pathlib import Path

import pytest
from conftest import EXAMPLES

ROOT = Path(__file__).parents[1]


def blocks(language):
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    return [block for page in pages for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.S)]


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("line", re.findall(r"^slotsmith (.*)", "".join(blocks("sh")), re.M))
def test_commands_run(cli, line):
    assert cli(*shlex.split(line, comments=True))[0] == 0


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code[:40])
def test_python_examples_hold_their_own_assertions(code):
    exec(code, {})


@pytest.mark.parametrize("pack", blocks("yaml"), ids=lambda pack: pack[:20])
def test_packs_pass_their_fixtures(cli, write, pack):
    assert cli("rules", "test", write(pack))[0] == 0
