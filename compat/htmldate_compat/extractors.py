"""All of htmldate.extractors is private. This module is here to say so."""

from ._missing import not_provided

__getattr__ = not_provided(__name__)
