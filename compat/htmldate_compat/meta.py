"""htmldate.meta"""

from trafilatura_dates import reset_caches

from ._missing import not_provided

__all__ = ["reset_caches"]
__getattr__ = not_provided(__name__)
