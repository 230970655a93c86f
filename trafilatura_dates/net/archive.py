"""A web archive's client: list a URL's captures, and fetch one as it was served. It speaks Memento (RFC 7089)."""

from __future__ import annotations

import asyncio
import math
import re
from datetime import datetime
from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from .archive_index import (
    MOST_LISTED,
    PYWB,
    WAYBACK,
    Index,
    IndexPage,
    Listed,
    check_prefix,
    indexes_of,
    possible_sightings,
)
from .fetching import Fetcher
from .pace import pace_of
from .protocol import describe_status, escaped
from .rules import (
    FIRST_PAUSE,
    REDIRECTS,
    RETRIED,
    SUCCESSES,
    BodyError,
    FetchError,
    PassingError,
    RefusedError,
    Response,
    Wanted,
)

# Seconds between two requests. EDGI's `wayback` client has these from the Internet Archive.
WAYBACK_SPACING = {"index": 1 / 0.4, "capture": 1 / 8}
PAUSE_AFTER_429 = 60.0
_MOST_REDIRECTS = 5
_INDEX_BYTES = 40_000_000
_LISTS_LAST = 86400.0  # seconds in the cache. A capture never changes, so it stays as long as anything does.
_PLAYBACK_ERROR = "X-Archive-Wayback-Runtime-Error"
_EXCLUDED = re.compile(r"(?:Administrative|Robot)AccessControlException|URL has been excluded|Blocked Site Error")
_LOGIN = re.compile(r"(?<=://)[^/?#]*@")


class ArchiveError(FetchError):
    """The archive could not say, which is not the same as having no capture."""


class Listing(NamedTuple):
    captures: list[Listed]  # oldest first, without those known to be redirects or errors
    is_cut: bool = False  # there are later ones, past the limit
    has_any: bool = False  # even if only of redirects and errors


class Memory:
    """Where an archive's answers are kept. This one keeps none."""

    async def recall(self, address: str) -> Response | None:
        return None

    async def remember(self, address: str, response: Response, seconds: float) -> None:
        pass


def _down(cause: object) -> ArchiveError:
    return ArchiveError(f"the archive is down: {cause}")


def _excluded() -> ArchiveError:
    return ArchiveError("the archive excludes this site")


def _refused(response: Response) -> ArchiveError:
    return ArchiveError(f"the archive refuses the request: {describe_status(response.status)}")


def _check_access(response: Response) -> None:
    """Raise if an answer of the archive's own is a refusal."""
    said = f"{response.headers.get(_PLAYBACK_ERROR, '')} {response.content[:200_000].decode('latin-1')}"
    if response.status == 451 or _EXCLUDED.search(said):
        raise _excluded()
    if response.status in (401, 403):
        raise _refused(response)


class Archive:
    """Lives on its fetcher's event loop. Any failure is an ArchiveError that names the cause."""

    def __init__(self, fetcher: Fetcher, prefix: str, memory: Memory | None = None) -> None:
        self.prefix, self._memory = check_prefix(prefix), memory or Memory()
        self._fetcher, self._indexes = fetcher, indexes_of(self.prefix)
        self._pace = pace_of(urlsplit(self.prefix).netloc.lower())
        self._is_there = False
        self._index_turn = asyncio.Lock()  # queries wait long, and must leave the host's other turns to captures

    def address(self, time: datetime, url: str, modifier: str = "") -> str:
        """Where a capture is shown. With "id_", it comes as it was served, with no banner or rewritten links."""
        return f"{self.prefix}{time:%Y%m%d%H%M%S}{modifier}/{url}"

    async def listing(self, url: str, may_be_old: bool = False) -> Listing:
        """With `may_be_old`, a list of the last day will do."""
        url = _LOGIN.sub("", escaped(url), count=1)  # a password is not for the archive
        for index in self._indexes:
            if (page := await self._page(index, url, "", may_be_old)) is not None:
                self._indexes = (index,)
                break
        else:
            if len(self._indexes) == 1:  # some indexes say "none" with a 404
                return Listing([])
            raise ArchiveError(f"the archive lists no capture, or {self.prefix} is no archive's address")
        if index is PYWB and not page.rows and not self._is_there:
            await self._check_collection()
        self._is_there = True
        rows = list(page.rows)
        while page.resume_key and page.rows and len(rows) < MOST_LISTED:
            if (page := await self._page(index, url, page.resume_key, may_be_old)) is None:
                raise _down("its list of captures broke off")
            rows += page.rows
        if rows and all(row.is_blocked for row in rows):
            raise _excluded()
        return Listing(possible_sightings(rows[:MOST_LISTED]), len(rows) >= MOST_LISTED, bool(rows))

    async def _check_collection(self) -> None:
        """pywb's index is empty for a misspelt collection too, which must not pass for "no capture"."""
        response = await self._answer(self.prefix, "capture")
        if response.status == 404 and b"Collection not found" in response.content:
            raise ArchiveError(f"{self.prefix} is no archive's address: pywb has no such collection")

    async def _page(self, index: Index, url: str, resume_key: str, may_be_old: bool) -> IndexPage | None:
        """None if there is no such index."""
        address = index.address(self.prefix, url, resume_key)
        response = known = await self._memory.recall(address) if may_be_old else None
        if response is None:
            async with self._index_turn:
                response = await self._answer(address, "index")
        if response.status not in (200, 404) and self._indexes == (index,):
            raise _refused(response)
        if response.status != 200 or response.archived_at:  # a replay of the query, as if it were a page
            return None
        if len(response.content) > _INDEX_BYTES:
            raise ArchiveError("the archive's list of captures is too long to read")
        try:
            page = await asyncio.to_thread(index.read, response.content)
        except (ValueError, RecursionError):
            _check_access(response)
            if self._indexes == (index,) or index is WAYBACK:  # such as a notice of maintenance
                raise _down("its answer is no list of captures") from None
            return None
        if page.rows and not known:
            await self._memory.remember(address, response, _LISTS_LAST)
        return page

    async def capture(self, listed: Listed) -> Response | None:
        """Return a capture, or None if it is lost, a redirect or an error. It may be the nearest: see `archived_at`."""
        address = self.address(listed.time, listed.url, "id_")
        if known := await self._memory.recall(address):
            return known
        try:
            response = await self._answer(address, "capture")
        except BodyError:
            return None
        if response.status not in SUCCESSES:
            return None
        if not response.archived_at:
            raise ArchiveError("the archive does not say when its capture was made (no Memento-Datetime)")
        if response.archived_at == listed.time:
            await self._memory.remember(address, response, math.inf)
        return response

    async def _answer(self, address: str, kind: str) -> Response:
        """Follow the archive's own redirects, and try again after its own failures. Archived ones are answers."""
        wanted = Wanted(_INDEX_BYTES if kind == "index" else None, of_errors=True)
        retries = redirects = 0
        while True:
            is_wayback = WAYBACK in indexes_of(self.prefix) and self._indexes != (PYWB,)
            spacing = WAYBACK_SPACING[kind] if is_wayback else 0.0
            try:
                response = await self._fetcher.request(address, wanted, partial(self._pace.wait, kind, spacing))
                target = self._next_address(response, kind)
            except FetchError as error:
                if isinstance(error, ArchiveError) or (isinstance(error, BodyError) and kind == "capture"):
                    raise
                if isinstance(error, RefusedError):
                    raise ArchiveError(f"the archive cannot be asked: {error}") from None
                if not isinstance(error, PassingError) or retries >= self._fetcher.settings.retries:
                    raise _down(error) from None
                await asyncio.sleep(FIRST_PAUSE * 2**retries)
                retries += 1
                continue
            if not target or redirects == _MOST_REDIRECTS:
                return response
            address, redirects = target, redirects + 1

    def _next_address(self, response: Response, kind: str) -> str | None:
        """Where the archive itself sends us, if anywhere. Raise if it fails or refuses."""
        if response.archived_at or response.status < 300:
            return None
        _check_access(response)
        if response.status == 429:
            self._pace.pause(PAUSE_AFTER_429 if response.pause_asked is None else response.pause_asked)
        elif kind == "capture" and _PLAYBACK_ERROR in response.headers:
            return None  # this one capture is lost
        if response.status in RETRIED or response.status >= 500:
            self._pace.pause(response.pause_asked or 0.0)
            raise PassingError(describe_status(response.status))
        try:
            target = urljoin(response.url, escaped(response.headers.get("Location", "")))
            stays = urlsplit(target).netloc.lower() == urlsplit(self.prefix).netloc.lower()
        except ValueError:
            return None
        return target if stays and response.status in REDIRECTS else None  # never out to the live web
