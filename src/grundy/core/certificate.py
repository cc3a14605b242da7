"""The envelope of every certificate: gzip, a first line with the version and kind, and "end"."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Literal

from .errors import LimitReached, Stopped
from .files import FilePath, replacing
from .language import speaking, tr

VERSIONS = {"misere-sprouts": 2}  # every other kind is at version 1
TO_A_LINE = 250  # items of a long list

Kind = Literal[
    "sprouts",
    "misere-sprouts",
    "game",
    "score",
    "genus",
    "value",
    "quotient",
    "heaps",
    "geography",
    "placing",
    "law",
    "tiling",
    "maker-breaker",
    "invariant",
]


@contextmanager
def writing_certificate(path: FilePath, kind: Kind) -> Iterator[Callable[[bytes], object]]:
    """A function that writes whole lines of claims. The file appears only once it is complete."""
    try:
        with replacing(path) as raw, gzip.GzipFile("", "wb", 6, raw, mtime=0) as file:
            file.write(f"grundy-certificate {VERSIONS.get(kind, 1)} {kind}\n".encode())
            yield file.write
            file.write(b"end\n")
    except Stopped as stop:
        raise LimitReached(
            tr("the certificate was not written, because {reason}", reason=stop)
        ) from None


def write_claims(path: FilePath, kind: Kind, claims: Iterable[object]) -> None:
    """Each as a line of JSON. The file is the same in every language."""
    with writing_certificate(path, kind) as write, speaking("en"):
        for claim in claims:
            write(f"{json.dumps(claim, separators=(',', ':'))}\n".encode())


def in_lines(name: str, items: Iterable[object]) -> Iterator[object]:
    """A long list as several claims, each of which is the name and some of the items."""
    items = iter(items)
    while line := list(islice(items, TO_A_LINE)):
        yield [name, line]
