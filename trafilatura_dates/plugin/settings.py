"""The date keys of a trafilatura settings file."""

from __future__ import annotations

import os
from configparser import ConfigParser
from copy import deepcopy
from functools import lru_cache
from typing import Any

from ..rules import Rules
from ..sites.rule_files import load_rules

BACKEND = "trafilatura_dates"
_STOCK_BACKENDS = ("htmldate", "")
_SWITCHES = {"DATE_ORIGINAL": "original_date", "DATE_DETAILS": "details", "EXTENSIVE_DATE_SEARCH": "extensive_search"}
_KEYS = ("DATE_BACKEND", "DATE_MIN_CONFIDENCE", "DATE_RULES", *_SWITCHES)


def _value(config: ConfigParser, key: str) -> str:
    return (config.get("DEFAULT", key, raw=True, fallback="") or "").strip().strip("\"'")


def names_us(config: ConfigParser) -> bool:
    backend = _value(config, "DATE_BACKEND").lower().replace("-", "_")
    if backend != BACKEND and backend not in _STOCK_BACKENDS:
        raise ValueError(f"DATE_BACKEND must be {BACKEND} or htmldate, not {_value(config, 'DATE_BACKEND')!r}")
    return backend == BACKEND


@lru_cache(maxsize=4)
def _rules_as_of(path: str, _changed: int, _size: int) -> Rules:
    return load_rules(path)


def _rules(name: str) -> Rules:
    """trafilatura reads its settings for every page, so a file is loaded again only when it has changed."""
    try:
        about = os.stat(path := os.path.abspath(os.path.expanduser(name)))
        return _rules_as_of(path, about.st_mtime_ns, about.st_size)
    except (OSError, ValueError) as error:
        raise ValueError(f"DATE_RULES: {error}") from None


def date_settings(config: ConfigParser) -> dict[str, Any]:
    """Return the options that the settings give."""
    options: dict[str, Any] = {}
    for key, name in _SWITCHES.items():
        if text := _value(config, key):
            if text.lower() not in config.BOOLEAN_STATES:
                raise ValueError(f"{key} must be on or off, not {text!r}")
            options[name] = config.BOOLEAN_STATES[text.lower()]
    if text := _value(config, "DATE_MIN_CONFIDENCE"):
        try:
            floor = float(text)
        except ValueError:
            floor = -1
        if not 0 <= floor <= 1:
            raise ValueError(f"DATE_MIN_CONFIDENCE must be a number from 0 to 1, such as 0.5, not {text!r}")
        options["min_confidence"] = floor
    if name := _value(config, "DATE_RULES"):
        options["rules"] = _rules(name)
    return options


def with_date_settings(config: ConfigParser, filename: str) -> ConfigParser:
    """Add a file's date keys to a config. trafilatura 2.0.0 takes `settingsfile=` and never reads it."""
    ignored = ConfigParser(strict=False)
    ignored.read(filename, encoding="utf-8-sig")
    if not _value(ignored, "DATE_BACKEND"):
        return config
    merged = deepcopy(config)
    merged["DEFAULT"].update({key: _value(ignored, key) for key in _KEYS if _value(ignored, key)})
    return merged
