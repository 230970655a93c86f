"""The three ways to make trafilatura use these dates."""

from pathlib import Path

import trafilatura
from trafilatura.settings import use_config

import trafilatura_dates

html = (Path(__file__).parent / "pages/bridge.html").read_bytes()


def date(**options):
    return trafilatura.bare_extraction(html, with_metadata=True, **options).date


print("settings file:", date(config=use_config(str(Path(__file__).with_name("settings.cfg")))))
print("one call:", date(date_extraction_params=trafilatura_dates.set_date_params()))
trafilatura_dates.enable()
print("whole process:", date())
