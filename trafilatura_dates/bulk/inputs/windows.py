"""Look ahead in a stream that cannot seek."""

from __future__ import annotations

import io
import re
import shutil
from collections.abc import Callable, Iterable
from tempfile import SpooledTemporaryFile
from typing import Any

BLOCK = 1 << 16
_IN_MEMORY = 1 << 23
_LONGEST_MATCH = 200


class Window:
    """A stream's bytes by position, from the last `forget` on. What is held goes to disk if it grows large."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._held = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._start = self._end = 0
        self.damage: str | None = None  # why the stream ended early, once that end has been reached

    @classmethod
    def of(cls, read: Callable[[int], bytes], size: int = BLOCK) -> Window:
        return cls(iter(lambda: read(size), b""))

    def at(self, position: int, size: int) -> bytes:
        """Fewer bytes than `size` mean that the stream ends there."""
        while self._end < position + size and (chunk := self._next_chunk()):
            self._held.seek(self._end - self._start)
            self._end += self._held.write(chunk)
        if position >= self._end:
            return b""
        self._held.seek(position - self._start)
        return self._held.read(min(size, self._end - position))

    def _next_chunk(self) -> bytes:
        try:
            return next(filter(None, self._chunks), b"")
        except ImportError:
            raise
        except Exception as error:  # disks, codecs and archives have no class in common
            self.damage, self._chunks = str(error) or type(error).__name__, iter(())
            return b""

    def forget(self, position: int) -> None:
        """Nothing before this position will be asked for again."""
        position = min(position, self._end)
        if position - self._start > max(16 * BLOCK, self._end - position):  # so that copying stays linear
            with self._held as old:
                old.seek(position - self._start)
                self._held, self._start = SpooledTemporaryFile(_IN_MEMORY), position  # noqa: SIM115
                shutil.copyfileobj(old, self._held)

    def find(self, pattern: re.Pattern[bytes], position: int) -> int | None:
        """Return where a short pattern next matches, and forget what comes before."""
        size = 2 * _LONGEST_MATCH
        while True:
            self.forget(position)
            block = self.at(position, size)
            if match := pattern.search(block):
                return position + match.start()
            if len(block) < size:
                return None
            position, size = position + size - _LONGEST_MATCH, min(2 * size, BLOCK)

    def __del__(self) -> None:
        self._held.close()


class Reader:
    """A window as a file that is read once. The last block stays in view."""

    def __init__(self, window: Window, position: int = 0) -> None:
        self._window, self._position = window, position

    def read(self, size: int) -> bytes:
        self._window.forget(self._position - BLOCK)
        data = self._window.at(self._position, size)
        self._position += len(data)
        return data


class RawReader(io.RawIOBase):
    """A reader for the io module. Damage is a ValueError, once all that came before it has been read."""

    def __init__(self, window: Window) -> None:
        self._window, self._reader = window, Reader(window)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._reader.read(len(buffer))
        if not data and self._window.damage:
            raise ValueError(self._window.damage)
        buffer[: len(data)] = data
        return len(data)
