"""Date many inputs: files, archives and URLs."""

from .many import date_many

__all__ = ["date_many"]
