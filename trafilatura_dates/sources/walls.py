"""What stands in for the page that was asked for: a script's empty shell, a bot challenge, a login or consent wall."""

from __future__ import annotations

import re
from typing import Literal

from ..reading.document import Body

StandIn = Literal["", "shell", "wall"]

_MOST_RUNS, _LONGEST_WALL, _LONGEST_SHELL = 150, 2500, 150  # the last two in characters
_WALL = re.compile(
    # Bot challenges and blocks
    r"^just a moment|attention required|checking (?:your browser|if the site connection)|access denied"
    r"|(?:verif\w+|confirm|prove|making sure) (?:that )?you(?: are|.re) (?:not )?(?:an? )?(?:human|robot|bot)"
    r"|are you a (?:human|robot)|pardon our interruption|unusual traffic|request unsuccessful|you have been blocked"
    r"|complete the (?:security check|captcha)|press (?:&|and) hold|enable js and disable|cookies to continue"
    r"|ddos.(?:protection|guard)|access to this page has been denied|kein roboter|pas un robot|no eres un robot"
    r"|вы не робот|проверка браузера|人机验证|安全验证"
    # Logins
    r"|(?:log|sign) ?in to (?:continue|view|see|read|access)|login required"
    r"|(?:must|need to) (?:log|sign) ?in\b(?! to (?:comment|post|reply))"
    r"|must be (?:logged|signed) in to (?:view|see|read|access)|melden? (?:sie sich|dich) an, um|anmeldung erforderlich"
    r"|connectez-vous pour|inicia sesión para|faça login para|accedi per continuare|войдите, чтобы|请先登录|登录后查看"
    # Consent
    r"|before you continue|bevor (?:sie|du) (?:zu|fortf)|avant d.accéder à|antes de (?:ir a|continuar)"
    r"|prima di continuare|voordat je (?:verder|door)|consent (?:is )?required|cookiewall|cookie wall"
)
_PLACEHOLDER = re.compile(r"javascript|^loading\b")


def stand_in(body: Body) -> StandIn:
    """Only a page of few words can be one. Any other may quote such phrases, or have a cookie notice."""
    if len(body.runs) > _MOST_RUNS or sum(map(len, body.runs)) > _LONGEST_WALL:
        return ""
    runs = [run.lower() for run in body.runs]
    if _WALL.search(" ".join(runs)):
        return "wall"
    shown = runs[1:] if runs and body.layout.name_of_run(0) == "title" else runs
    words = [run for run in shown if not _PLACEHOLDER.search(run)]
    outline = body.outline
    is_bare = len(words) < len(shown) or (outline.scripts > 0 and not outline.headings + outline.top_headings)
    return "shell" if is_bare and sum(map(len, words)) < _LONGEST_SHELL else ""
