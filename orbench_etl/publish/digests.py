"""Digests by which a publish knows that it would make the same thing as the one before."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

_PACKAGES_THAT_SHAPE_FILES = ("publish", "curate", "domain")
_LIBRARIES_THAT_SHAPE_FILES = ("jinja2", "matplotlib", "pyarrow")


def digest_of(*inputs: object) -> str:
    """Of values whose repr tells all about them. A set's order differs between runs, which only costs a rebuild."""
    return hashlib.sha256(repr(inputs).encode(errors="backslashreplace")).hexdigest()[:24]


@cache
def code_version() -> str:
    root = Path(__file__).parents[1]
    paths = sorted(path for package in _PACKAGES_THAT_SHAPE_FILES for path in (root / package).rglob("*.*"))
    sources = [path.read_bytes() for path in paths if path.is_file() and "__pycache__" not in path.parts]
    return digest_of(hashlib.sha256(b"".join(sources)).hexdigest(), *map(version, _LIBRARIES_THAT_SHAPE_FILES))
