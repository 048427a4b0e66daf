import zipfile
from functools import partial
from hashlib import sha256
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from slotsmith.corpus.download import corpus

ROWS = "mr,ref\nname[A],A is here.\n"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A publisher on loopback, with a plain file and a zip, and a catalogue that lists them."""
    folder = tmp_path / "site"
    folder.mkdir()
    (folder / "train.csv").write_text(ROWS)
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("v1/valid.csv", ROWS)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    hashes = "\n".join(f'"{file.name}" = "{sha256(file.read_bytes()).hexdigest()}"' for file in folder.iterdir())
    catalogue = tmp_path / "corpora.toml"
    address = f"http://127.0.0.1:{server.server_port}/"
    catalogue.write_text(
        f'[toy]\ncredit = "Toy corpus"\nlicence = "CC0"\naddress = "{address}"\n[toy.sha256]\n{hashes}'
    )
    monkeypatch.setattr("slotsmith.corpus.download.CATALOGUE", catalogue)
    monkeypatch.setenv("SLOTSMITH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield folder
    server.shutdown()
    server.server_close()


def test_files_are_fetched_once_and_credited(cli, site):
    code, out, err = cli("data", "get", "toy")
    assert (code, "Toy corpus\nLicence: CC0." in err) == (0, True)
    assert {Path(line).name: Path(line).read_text() for line in out.splitlines()} == {
        "train.csv": ROWS,
        "valid.csv": ROWS,
    }
    for file in site.iterdir():
        file.unlink()
    assert cli("data", "get", "toy")[:2] == (0, out)


def test_a_changed_file_is_refused_and_not_kept(cli, site, tmp_path):
    (site / "train.csv").write_text("something else")
    code, _, err = cli("data", "get", "toy")
    assert (code, "did not give the published file" in err) == (2, True)
    assert not list((tmp_path / "cache").rglob("train.csv"))


def test_a_missing_file_is_named(cli, site):
    (site / "train.csv").unlink()
    code, _, err = cli("data", "get", "toy")
    assert (code, "train.csv could not be fetched" in err) == (2, True)


@pytest.mark.parametrize("name", ["train.csv", "valid.csv"])
def test_a_users_own_file_is_not_replaced(cli, site, write, name):
    own = write("my edits", name)
    code, _, err = cli("data", "get", "toy", "--to", own.parent)
    assert (code, own.read_text(), "differs from the published file" in err) == (2, "my edits", True)


def test_the_catalogue_has_the_published_hashes(data):
    hashes = corpus("e2e").sha256
    assert {name: sha256((data / "e2e" / name).read_bytes()).hexdigest() for name in hashes} == hashes
