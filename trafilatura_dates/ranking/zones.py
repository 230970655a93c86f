"""Move a UTC stamp to the publisher's day, where the page shows that day."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta, timezone

from ..model import Candidate, DatePrecision, DateRole, DateSource, Stamp
from ..parsing.locales import Locale

_EVERY_ZONE = (-11, 13)
_BYLINE_SIGNS = {"headline:after:0", "headline:after:1", "headline:after:2", "headline:before:0", "headline:before:1"}
_FOREIGN_SIGNS = {
    "within:comment",
    "within:related",
    "within:masthead",
    "card:linked-heading",
    "within:embed",
    "around:sentence",
    "around:paragraph",
    "label:today:adjacent",
    "label:other:adjacent",
    "url:in-number",
}


def may_be_another_day(stamp: Stamp, locale: Locale) -> bool:
    """Whether a stamp is in UTC, at an hour when the publisher may be on the day before or after."""
    return stamp.is_utc and not _is_bare_day(stamp) and _other_day(stamp.value, locale.zones()) is not None


def _is_bare_day(stamp: Stamp) -> bool:
    """Many systems write a day with no time as midnight UTC."""
    return stamp.value.hour == stamp.value.minute == stamp.value.second == 0


def _other_day(value: datetime, zones: tuple[float, float]) -> int | None:
    hour = value.hour + value.minute / 60
    return -1 if hour + zones[0] < 0 else 1 if hour + zones[1] >= 24 else None


def _as_local(utc: datetime, witness: Stamp) -> datetime | None:
    """The stamp in the witness's zone, if the witness's clock shows the same instant."""
    if witness.precision is not DatePrecision.TIME or witness.is_utc:
        return None
    local = witness.value
    if local.tzinfo:
        return utc.astimezone(local.tzinfo) if abs(local - utc) < timedelta(minutes=2) else None
    minutes = (local.replace(second=0) - utc.replace(second=0, tzinfo=None)).total_seconds() / 60
    real_zone = minutes % 60 == 0 or minutes in (-210, -150, 210, 270, 330, 345, 390, 570, 630)
    if real_zone and _EVERY_ZONE[0] <= minutes / 60 <= _EVERY_ZONE[1]:
        return utc.astimezone(timezone(timedelta(minutes=minutes)))
    return None


def _speaks_for(witness: Candidate, stamped: Candidate) -> bool:
    """Whether a bare day is likely to be the same event as the stamp."""
    if witness.element is not None and witness.element is stamped.element:
        return True
    if (witness.role is DateRole.MODIFIED) != (
        stamped.role is DateRole.MODIFIED
    ) and witness.role is not DateRole.UNSTATED:
        return False
    if not _FOREIGN_SIGNS.isdisjoint(witness.signs):
        return False
    if witness.source in (DateSource.URL, DateSource.META, DateSource.JSON_LD, DateSource.LABELLED_TEXT):
        return True
    return not _BYLINE_SIGNS.isdisjoint(witness.signs) or (
        witness.element is not None and "place:headline-article" in witness.signs
    )


def _localise(stamped: Candidate, nearby: list[Candidate]) -> Stamp:
    stamp = stamped.stamp
    # What readers see comes first, then what has an offset of its own.
    for witness in sorted(nearby, key=lambda witness: witness.element is None):
        if (local := _as_local(stamp.value, witness.stamp)) and local.date() == witness.day:
            return stamp._replace(value=local, doubts=(*stamp.doubts, "localised"))
    witnesses = [witness for witness in nearby if _speaks_for(witness, stamped)]
    visible = {witness.day for witness in witnesses if witness.element is not None}
    days = visible or {witness.day for witness in witnesses}
    if stamped.day in days:
        return stamp
    for zones in ((_EVERY_ZONE[0], 0), (0, _EVERY_ZONE[1])):
        if (step := _other_day(stamp.value, zones)) and (day := stamped.day + timedelta(step)) in days:
            # The instant is known but the zone is not, so no time of day can be given.
            return Stamp(datetime(day.year, day.month, day.day), DatePrecision.DAY, stamp.form, ("moved",))
    return stamp


def to_publishers_days(candidates: list[Candidate]) -> list[Candidate]:
    if not any(candidate.stamp.is_utc for candidate in candidates):
        return candidates
    local: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        shown = candidate.element is not None and candidate.stamp.form not in ("iso", "epoch", "compact")
        if candidate.stamp.precision >= DatePrecision.DAY and (shown or not candidate.stamp.is_utc):
            local.setdefault(candidate.day.toordinal(), []).append(candidate)
    moved = []
    for candidate in candidates:
        if candidate.stamp.is_utc:
            day = candidate.day.toordinal()
            nearby = [witness for other in (day, day - 1, day + 1) for witness in local.get(other, ())]
            if nearby and (stamp := _localise(candidate, nearby)) is not candidate.stamp:
                candidate = replace(candidate, stamp=stamp)
        moved.append(candidate)
    return moved
