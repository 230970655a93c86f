"""What a report warns of, each with the rule that would mend it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..model import Status
from ..rules import Rule
from .figures import Figures
from .learning import FEWEST_PAGES, Findings
from .rule_files import Lesson, entry_text, is_host


class Symptom(NamedTuple):
    pages: int
    least_share: float  # of the site's pages, for a warning
    words: str  # go on from "40% of this site's pages …"
    key: str = ""  # of a rule that could mend it
    is_learnable: bool = True  # the learner follows the firm dates, so it cannot mend those


class Alert(NamedTuple):
    sentence: str
    advice: str = ""
    rule: str = ""  # as TOML


_TO_FILL_IN = {
    "ignore": Lesson(Rule("", ignore=(".clock",)), {"ignore": "Put the selector of the element with that day here"}),
    "order": Lesson(Rule("", order="dmy"), {"order": 'Or "mdy": look at a page to tell'}),
    "published": Lesson(Rule("", published=".date"), {"published": "Put the selector of the date's element here"}),
}


def _symptoms(site: Figures) -> list[Symptom]:
    days = Counter[str]()
    for (day, _), count in site.days.items():
        days[day] += count
    day, on_one_day = next(iter(days.most_common(1)), ("", 0))
    error = next((error for error, _ in site.errors.most_common(1)), "")
    guessed, firm = site.cautions["order_guessed"], site.right_when_firm
    unsure = site.statuses[Status.CHECK] - guessed - site.cautions["listing"] - site.crawl_days
    return [
        Symptom(site.crawl_days, 0.5, "have the day of the crawl", "ignore"),
        Symptom(on_one_day if on_one_day > site.crawl_days else 0, 0.6, f"have the same date, {day}", "ignore"),
        Symptom(guessed, 0.05, "have a date whose day and month could be swapped", "order"),
        Symptom(unsure if on_one_day < 0.6 * site.pages else 0, 0.2, "have a date that needs a check", "published"),
        Symptom(firm.whole - firm.part, 0.1, "have a firm date that is not their label", "published", False),
        Symptom(site.rule_missed, 0.1, "have nothing that their rule matches. The site's template may have changed"),
        Symptom(site.cautions["no_content"], 0.5, "are empty shells, errors, bot challenges or login walls"),
        Symptom(site.statuses[Status.FAILED], 0.5, f"could not be read. The usual error is: {error}"),
    ]


def _mend(host: str, key: str, findings: Findings) -> tuple[str, list[Lesson]]:
    if any(getattr(lesson.rule, key) for lesson in findings.lessons):
        return "These entries would mend it, and --learn-rules writes them:", findings.lessons
    if key == "ignore" and (clocks := findings.clocks):
        rule = Rule(host, ignore=tuple(str(clock.selector) for clock in clocks))
        lesson = Lesson(rule, {"ignore": "; ".join(clock.reason for clock in clocks)})
        return "The pages may really be of that day. If they are not, this entry would mend it:", [lesson]
    rule, reasons = _TO_FILL_IN[key]
    return "No rule could be learnt for this. You can start from this entry:", [
        Lesson(rule._replace(host=host), reasons)
    ]


def alerts_of(site: Figures, findings: Findings) -> Iterator[Alert]:
    if site.pages < FEWEST_PAGES:
        return
    shown = set()
    for symptom in _symptoms(site):
        if symptom.pages >= max(2, symptom.least_share * site.pages):
            alert = Alert(f"{symptom.pages / site.pages:.0%} of this site's pages {symptom.words}.")
            if symptom.key and is_host(site.site):
                advice, lessons = _mend(site.site, symptom.key, findings if symptom.is_learnable else Findings([], []))
                if (rule := "\n".join(map(entry_text, lessons))) not in shown:
                    shown.add(rule)
                    alert = alert._replace(advice=advice, rule=rule)
            yield alert
