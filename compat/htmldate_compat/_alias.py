"""Make `import htmldate` give the drop-in. No file of the real htmldate is touched."""

import importlib
import sys

from trafilatura_dates.plugin.hooks import replace_htmldate

_SUBMODULES = ("cli", "core", "extractors", "meta", "settings", "utils", "validators")


def install() -> None:
    """Make `import htmldate` resolve to the drop-in in this process, for trafilatura too."""
    modules = {name: importlib.import_module(f"htmldate_compat.{name}") for name in _SUBMODULES}
    sys.modules["htmldate"] = sys.modules["htmldate_compat"]
    sys.modules.update({f"htmldate.{name}": module for name, module in modules.items()})
    replace_htmldate(modules["core"].find_date)
