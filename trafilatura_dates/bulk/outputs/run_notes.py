"""What a result file was made with. It is kept in a hidden file beside it, so that the rows stay plain data."""

from __future__ import annotations

import json
import os
import uuid
from pathlib import Path
from typing import Any, NamedTuple

from ..records import LOGGER


class RunNote(NamedTuple):
    flags: dict[str, Any]  # those that shape the rows, by their names on the command line
    folder: str  # that relative inputs start from
    run: str

    @classmethod
    def new(cls, flags: dict[str, Any]) -> RunNote:
        return cls(flags, os.getcwd(), uuid.uuid4().hex)

    def check(self, flags: dict[str, Any], path: str) -> None:
        """Refuse to mix two kinds of row in one file."""
        for flag, value in flags.items():
            if (then := self.flags.get(flag, value)) != value:
                made = f"with {flag} {then}" if then and then is not True else f"with{'' if then else 'out'} {flag}"
                raise ValueError(f"cannot resume {path}: it was made {made}. Do the same, or use --overwrite")


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.run")


def read_note(path: Path) -> RunNote | None:
    """Files of release 0.1 have none."""
    try:
        fields = json.loads(_beside(path).read_bytes())
        return RunNote(dict(fields["flags"]), str(fields["folder"]), str(fields["run"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def write_note(path: Path, note: RunNote) -> None:
    try:
        _beside(path).write_text(json.dumps(note._asdict()), "ascii")
    except OSError as error:
        LOGGER.warning("--resume will not be able to check this run's options: %s", error)
