"""What an element's tag, class, id and similar attributes say about its job on the page."""

from __future__ import annotations

import re

from ..caches import cached
from .trees import Element

# A cue and the pattern that finds it in lower-case words joined by spaces.
_CUES = {
    "date": r"date(?<!update)(?<!validate)(?<!candidate)|datum|fecha|\bdata\b|tarih|\bdato\b|\bdt\b",
    "time": r"time(?!line|s\b|r\b)|zeit\b|\bago\b|\bclock|\bhora\b",
    "published": r"publi(?!sher|cid|cit)|\bpub ?(?:date|time)|posted|created|submitted|issued|releas|veroe?ffentl",
    "modified": r"modif|update(?!s)|lastmod|edited|revis(?:ed|ion)|changed|aktualis|\blast ?edit",
    "byline": r"byline|author|autor|auteur|dateline|credit|signature|writer",
    "meta": r"meta|info|detail|subtitle|subline|source",
    "post": r"\bpost(?!s)|entry|article(?!s)|artikel|story|beitrag|\bnews\b|\bblog\b|\bnode\b",
    "main": r"\bmain\b|content|inhalt|single|primary|\bbody\b",
    "header": r"header|\bhead\b|heading|hero|\btitle|intro",
    "masthead": r"masthead|top ?bar|site header|\btoday|current|\bnow\b|weather|\bheute|actual\b|\bhoy\b|ticker|toolbar",
    "footer": r"footer|\bfoot\b|copyright|colophon|legal|bottom",
    "comment": r"comment(?!ary)|komment|comentar|\brepl(?:y|ies)|respon(?:se|d)|disqus|guestbook|\banswer|pingback",
    "review": r"review(?<!preview)|rating|testimonial|\bavis\b",
    "related": r"relat|recommend|similar|popular|trending|\bmore\b|\balso\b|latest|recent|\bnext|\bprev(?!iew)|most|"
    r"teaser|promo|suggest|\bother|weitere|\blees\b|carousel|slider|swiper|featured",
    "list": r"\bcards?\b|\bitems?\b|list|\bgrid\b|\bfeed|\btile|\bposts\b|articles|archiv|result|\bloop|views row|excerpt",
    "sidebar": r"side ?bar|aside|widget|\brail\b|secondary|\bside\b",
    "nav": r"\bnav|menu|breadcrumb|pagination|dropdown|\btabs?\b",
    "event": r"event|calendar|termin|agenda|schedule|deadline|\bdt(?:start|end)|(?:start|end) ?(?:date|time)|expir|"
    r"timeline|countdown|veranstalt|valid\b|history",
    "embed": r"twitter|tweet|instagram|embed|tiktok|quote|facebook",
    "media": r"caption|photo|image|\bfigure|video|gallery|player",
    "reference": r"referenc|citation|\bcite|footnote|bibliog|\breflist",
    "user": r"\buser|member|profile|joined|\bjoin|regist|avatar",
    "thread": r"message|thread|topic|question|forum|discussion|postbit",
    "product": r"product|price|shipping|delivery|\bcart|\boffer",
    "popup": r"modal|popup|cookie|consent|banner|newsletter|alert|notice",
}
_PATTERNS = tuple((cue, re.compile(pattern)) for cue, pattern in _CUES.items())
_TAG_CUES = {
    "a": "link",
    "li": "li",
    "td": "cell",
    "th": "cell",
    "p": "p",
    "aside": "sidebar",
    "nav": "nav",
    "footer": "footer",
    "header": "header",
    "article": "article",
    "main": "main",
    "blockquote": "embed",
    "figure": "media",
    "figcaption": "media",
    "cite": "reference",
    "small": "small",
    "form": "form",
    "label": "form",
    "button": "form",
    "code": "code",
    "pre": "code",
    **dict.fromkeys(("h2", "h3", "h4", "h5", "h6"), "heading"),
}
# Text in these is fallback content, controls or graphics.
_SILENT_TAGS = {
    *"applet audio canvas datalist embed frame iframe map math noframes noembed object picture".split(),
    *"script select style svg textarea track video".split(),
}
_ARCHIVE_BANNER = re.compile(r"wm-ipp|donato$|wb[-_]top[-_]banner|_wb_frame_top_banner")
_NAMING_ATTRIBUTES = {
    "class",
    "id",
    "itemprop",
    "itemtype",
    "property",
    "typeof",
    "role",
    "data-testid",
    "data-component",
}
_WORD_BORDER = re.compile(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z]+")
# These name a post's topics or a layout's state, and may hold any word.
_NOT_A_JOB = re.compile(
    r"(?:category|tag|has|no|with|is|status|format|elementor)-|.*[:\[](?!/)(?<!dc:)(?<!schema:)(?<!dcterms:)"
)
SILENT = "silent"


@cached(8192)
def _cues_of_name(name: str) -> tuple[str, ...]:
    if _ARCHIVE_BANNER.match(name):
        return (SILENT,)
    if _NOT_A_JOB.match(name):
        return ()
    words = _WORD_BORDER.sub(" ", name).lower()
    return tuple(cue for cue, pattern in _PATTERNS if pattern.search(words)) if _ANY_CUE.search(words) else ()


_ANY_CUE = re.compile("|".join(_CUES.values()))


@cached(4096)
def _cues_of_names(names: str) -> frozenset[str]:
    return frozenset(cue for name in names.split() for cue in _cues_of_name(name))


def cues_of(element: Element) -> frozenset[str]:
    names = " ".join([value[:200] for key, value in element.items() if key in _NAMING_ATTRIBUTES])
    cues = _cues_of_names(names)
    tag = element.tag
    if tag in _TAG_CUES:
        return cues | {_TAG_CUES[tag]}
    return cues | {SILENT} if tag in _SILENT_TAGS else cues
