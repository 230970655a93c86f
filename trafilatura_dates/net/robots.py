"""What a robots.txt asks of us."""

from __future__ import annotations

import re

from protego import Protego

_LONGEST_CRAWL_DELAY = 10.0
_AGENT_LINE = re.compile(r"\s*user[- ]?agent[\s:]+(\*(?![\w-])|[\w-]*)", re.IGNORECASE)
_PRODUCT = re.compile(r"(?:^|compatible; *)([\w-]+)|(?<![^\s(;])([\w-]+)/\d")
_US = "us"


def product_tokens(user_agent: str) -> set[str]:
    """The names that we go by: "foobot" for both "FooBot/1.0" and "Mozilla/5.0 (compatible; FooBot/1.0)"."""
    tokens = {first or second for first, second in _PRODUCT.findall(user_agent.strip().lower())}
    return tokens - {"mozilla"} or tokens


class Robots:
    def __init__(self, text: str, user_agent: str) -> None:
        tokens = product_tokens(user_agent)

        def renamed(line: str) -> str:
            # RFC 9309, 2.2.1 matches the whole token. protego goes by prefix, so it is told which groups are ours.
            if not (agent := _AGENT_LINE.match(line)):
                return line
            return f"User-agent: {'*' if agent[1] == '*' else _US if agent[1].lower() in tokens else 'other'}"

        self._rules = Protego.parse("\n".join(map(renamed, text.splitlines())))
        self.crawl_delay = min(self._rules.crawl_delay(_US) or 0.0, _LONGEST_CRAWL_DELAY)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, _US)
