"""Tell when a web page was published and last modified, and why."""

from .api import explain, find_date, find_dates
from .caches import reset_caches
from .history.api import page_history
from .history.model import History
from .model import DateExtractionResult, DatePrecision, DateProvenance, DateRole, DateSource, Explanation
from .plugin.extraction import extract
from .plugin.switches import disable, enable, set_date_params
from .sites.rule_files import load_rules
from .version import __version__

__all__ = [
    "DateExtractionResult",
    "DatePrecision",
    "DateProvenance",
    "DateRole",
    "DateSource",
    "Explanation",
    "History",
    "__version__",
    "disable",
    "enable",
    "explain",
    "extract",
    "find_date",
    "find_dates",
    "load_rules",
    "page_history",
    "reset_caches",
    "set_date_params",
]
