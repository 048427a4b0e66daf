"""Writing a file whole or not at all, and never over an input."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from slotsmith.corpus.errors import InputError
from slotsmith.corpus.source import StrPath


@contextmanager
def replacing(path: Path, inputs: Iterable[StrPath]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends well."""
    for given in inputs:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.stat(sys.stdin.fileno() if str(given) == "-" else given)):
                raise InputError(f"{path} is also an input. Write to another file.")
    try:
        if path.exists() and not path.is_file():  # a device or pipe, which must stay one
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent, prefix=".slotsmith-") as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}") from None
