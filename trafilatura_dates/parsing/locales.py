"""What a page's language, region and host say about how it writes dates."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..caches import cached

_ALIASES = {"iw": "he", "in": "id", "no": "nb", "jp": "ja", "cn": "zh", "ua": "uk", "cz": "cs", "kr": "ko"}
_MONTH_FIRST_REGIONS = {"us", "ph", "pr", "gu", "as", "vi", "fm", "mh"}
_MONTH_FIRST_LANGUAGES = {"fil", "tl", "ceb", "chr", "zh", "ja", "ko"}
# Country domains that are sold worldwide, and so say nothing of the publisher.
_VANITY_DOMAINS = set("ai am as cc co fm gg io la ly me ms nu sh so to tv vc ws".split())

# The UTC offsets, in hours, that publishers in a region or language are likely to use.
_REGION_ZONES = {
    (-10, -4): "us",
    (-8, -2.5): "ca mx br ar cl co pe ve uy ec bo py",
    (0, 1): "uk gb ie ng gh pt",
    (1, 3): "de at ch fr be nl it es pl cz se no dk fi gr za ke eu",
    (4, 7): "in pk bd lk np ae th vn",
    (7, 9): "sg my ph hk id cn tw jp kr",
    (8, 11): "au",
    (12, 13): "nz",
}
_LANGUAGE_ZONES = {
    (1, 2): "de it nl pl cs sk sl hr sr bs hu sv nb nn da ca eu gl sq mk",
    (2, 3): "fi et lv lt uk ro bg el he tr",
    (-5, 2): "fr",
    (-6, 2): "es",
    (-4, 1): "pt",
    (0, 4.5): "ar fa",
    (2, 10): "ru",
    (5, 6): "hi bn mr ta te gu kn ml pa ur ne",
    (7, 9): "id ms th vi zh ja ko",
}
_ZONES_BY_REGION = {name: zones for zones, names in _REGION_ZONES.items() for name in names.split()}
_ZONES_BY_LANGUAGE = {name: zones for zones, names in _LANGUAGE_ZONES.items() for name in names.split()}
_ANY_ZONE = (-8, 11)

# Frequent words that are rare in the other languages here. They catch a missing or wrong `lang`.
_COMMON_WORDS = {
    "en": "the and of that with this from have are was which for",
    "de": "der die und das nicht mit ist ein eine auf für sich auch",
    "fr": "les et une est dans pour qui sur pas aux avec du",
    "es": "el los las y por una con para más pero sus como",
    "pt": "os não uma em ao com dos das são também pelo",
    "it": "il di che della per gli è nel delle sono alla dei",
    "nl": "het een van niet voor zijn ook naar wordt bij",
    "sv": "och att är för inte ett från till",
    "da": "og til ikke af på fra har blev",
    "fi": "ja että ei ovat myös mutta kun oli",
    "pl": "się w nie jest że przez oraz który",
    "cs": "že pro které který jsou také není při jako",
    "hr": "će koji što kako ili su za nakon",
    "ro": "și în este pentru cu care din",
    "hu": "az és hogy egy nem meg is",
    "tr": "ve bir bu için ile olarak daha",
    "id": "yang dan dengan untuk dari ini tidak pada",
    "vi": "của và các được trong những cho một",
    "ru": "и что как это по из для был",
    "uk": "і що та від це або які",
    "fa": "در به از که را است این",
    "ar": "في من على إلى أن عن التي",
}
_TELLTALES = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}
_ANY_TELLTALE = frozenset().union(*_TELLTALES.values())
_SCRIPTS = (("th", "[ก-๛]{4}"), ("ko", "[가-힣]{2}"), ("ja", "[ぁ-ん]{2}"), ("zh", "[一-鿿]{6}"))


class Locale(NamedTuple):
    """The languages to read a page in, likeliest first, and where it comes from."""

    languages: tuple[str, ...] = ()
    region: str = ""
    country: str = ""  # of the host

    @property
    def language(self) -> str:
        return self.languages[0].partition("-")[0] if self.languages else ""

    def day_first(self, separator: str) -> bool:
        """Whether 03/04/2021 is 3 April here."""
        if self.language in _MONTH_FIRST_LANGUAGES:
            return False
        if self.language not in ("en", ""):
            return True
        place = self._place()
        if separator == "." and not place:
            return True
        return place not in _MONTH_FIRST_REGIONS if place else not self.language

    def settles_order(self, separator):
        return self.language not in ("", "en") or bool(self._place()) or separator == "."

    def zones(self) -> tuple[float, float]:
        """The least and greatest UTC offset, in hours, that the publisher is likely to use."""
        # Many systems say en-US wherever they run, so that region alone narrows nothing.
        place = self._place()
        if place in _ZONES_BY_REGION and (place != "us" or self.country == "us"):
            return _ZONES_BY_REGION[place]
        return _ZONES_BY_LANGUAGE.get(self.language, _ANY_ZONE)

    def _place(self) -> str:
        return self.region or self.country


@cached(512)
def make_locale(tag: str, top_level_domain: str = "") -> Locale:
    """Read a language tag such as en-GB, pt_BR or sr-Latn."""
    language, *rest = re.split(r"[-_]", tag.strip().lower().partition(",")[0])
    language = _ALIASES.get(language, language)
    region = next((part for part in rest if len(part) == 2), "")
    script = next((f"-{part.title()}" for part in rest if len(part) == 4 and part.isalpha()), "")
    country = top_level_domain if len(top_level_domain) == 2 and top_level_domain not in _VANITY_DOMAINS else ""
    known = re.fullmatch("[a-z]{2,3}", language) and language != "und"
    return Locale((language + script,) if known else (), region, "us" if top_level_domain == "gov" else country)


def guess_language(sample: str) -> tuple[str, int]:
    """Return the language that a text seems to be in, and how many signs say so."""
    words = _ANY_TELLTALE.intersection(sample.lower().split())
    hits, language = max((len(words & common), name) for name, common in _TELLTALES.items())
    if hits < 3 and not sample.isascii():
        for name, pattern in _SCRIPTS:
            if len(re.findall(pattern, sample[:400])) >= 3:
                return name, 3
    return (language, hits) if hits else ("", 0)


def correct_locale(locale: Locale, sample: str) -> Locale:
    """Put the language of the text first, where the page declares none or a template's English."""
    if locale.language not in ("", "en"):
        guess, hits = guess_language(sample)
        # Close relatives share words, so a declared language stays ahead of a guess.
        fits = guess == locale.language or hits < 2
        return locale if fits else locale._replace(languages=(*locale.languages, guess))
    guess, hits = guess_language(sample)
    if guess == locale.language or hits < (2 if locale.language else 1):
        return locale
    return Locale((guess, *locale.languages), "", locale.country)
