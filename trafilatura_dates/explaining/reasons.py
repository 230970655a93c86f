"""Why a day won or lost, in words."""

from __future__ import annotations

from ..ranking.evidence import Witness
from ..ranking.scoring import Day, Ranking, Weights
from ..ranking.signs import is_plain, meaning_of
from ..ranking.signs.relation import VOICES
from ..sources.candidate import Candidate
from .answers import own_witnesses
from .quotes import holder, quote

_MOST_AGREEING = 3
_TELLING = 0.5  # the least weight that is worth naming


def listing(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def says(candidate: Candidate) -> str:
    return f'{holder(candidate)} says "{quote(candidate)}"'


def why_it_won(ranking: Ranking) -> str:
    """The strongest witness, and who agrees with it."""
    first, *others = own_witnesses(ranking.best, ranking.side)
    others += [witness.candidate for witness in ranking.best.witnesses if witness.voice == "file"]
    voices = {witness.candidate: witness.voice for witness in ranking.best.witnesses}
    agreeing = dict.fromkeys(
        holder(other) if other.place else VOICES[voices[other]]
        for other in others
        if voices[other] not in (voices[first], "pattern")
        and not (first.place and other.place and first.place.offset == other.place.offset)
    )
    names = [name for name in agreeing if name != holder(first)][:_MOST_AGREEING]
    agreement = f", and {listing(names)} agree{'s' * (len(names) == 1)}" if names else ""
    return capital(f"{says(first)}{agreement}.")


def _telling(witness: Witness, other: Witness, weights: Weights, direction: int) -> str:
    """The meaning of the sign that weighs most for (1) or against (-1) a witness, of those that the other lacks."""
    own = [sign for sign in witness.signs if sign not in other.signs and is_plain(sign)]
    weight, sign = max([(direction * weights.get(sign, 0.0), sign) for sign in own], default=(0.0, ""))
    return meaning_of(sign) if weight >= _TELLING else ""


def why_it_lost(day: Day, winner: Day, weights: Weights) -> str:
    loser, best = day.witnesses[0], winner.witnesses[0]
    if day.chance > winner.chance:
        reason = "is less precise" if day.precision < winner.precision else "gives way to the day that is declared"
    elif not (reason := _telling(loser, best, weights, -1)):
        advantage = _telling(best, loser, weights, 1)
        reason = f"gives way to the date that {advantage}" if advantage else "has less to back it"
    return f'"{quote(loser.candidate)}" {reason}.'
