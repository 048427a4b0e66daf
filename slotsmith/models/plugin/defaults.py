"""An architecture is a set of defaults, under what the command line gave."""

from argparse import Namespace
from collections.abc import Mapping


def set_defaults(args: Namespace, defaults: Mapping[str, object]) -> None:
    for name, value in defaults.items():
        setattr(args, name, getattr(args, name, value))
