"""Why a day won or lost, in words."""

from __future__ import annotations

from ..ranking.scoring import Day, Ranking, Weights
from ..ranking.signs import CATALOGUE, meaning_of
from ..ranking.signs.relation import VOICES
from ..sources.candidate import Candidate
from .answers import own_witnesses
from .quotes import holder, quote

_MOST_AGREEING = 3
_TELLING = 0.5  # the least weight against a day that is worth naming


def listing(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def says(candidate: Candidate) -> str:
    return f'{holder(candidate)} says "{quote(candidate)}"'


def why_it_won(ranking: Ranking) -> str:
    """The strongest witness, and who agrees with it."""
    first, *others = own_witnesses(ranking.best, ranking.side)
    voices = {witness.candidate: witness.voice for witness in ranking.best.witnesses}
    agreeing = dict.fromkeys(
        holder(other) if other.place else VOICES[voices[other]]
        for other in others
        if voices[other] != voices[first]
        and not (first.place and other.place and first.place.offset == other.place.offset)
    )
    names = list(agreeing)[:_MOST_AGREEING]
    agreement = f", and {listing(names)} agree{'s' * (len(names) == 1)}" if names else ""
    return capital(f"{says(first)}{agreement}.")


def why_it_lost(day: Day, winner: Day, weights: Weights) -> str:
    """The sign that weighs most against a day's best witness, of those that the winner's lacks."""
    witness = day.witnesses[0]
    own = [sign for sign in witness.signs if sign not in winner.witnesses[0].signs and _can_be_told(sign)]
    worst = min(own, key=lambda sign: (weights.get(sign, 0.0), sign), default="")
    if weights.get(worst, 0.0) <= -_TELLING:
        reason = meaning_of(worst)
    else:
        reason = "has fewer witnesses" if len(day.witnesses) < len(winner.witnesses) else "is a weaker witness"
    return f'"{quote(witness.candidate)}" {reason}.'


def _can_be_told(name: str) -> bool:
    family, _, value = name.partition(":")
    sign = CATALOGUE[family]
    return not value or value in sign.words
