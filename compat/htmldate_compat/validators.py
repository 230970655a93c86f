"""htmldate.validators"""

from datetime import datetime

from ._missing import not_provided


def convert_date(datestring: str | datetime, inputformat: str, outputformat: str) -> str:
    """Write a date in another format."""
    value = datestring if isinstance(datestring, datetime) else datetime.strptime(datestring, inputformat)
    return value.strftime(outputformat)


__getattr__ = not_provided(__name__)
