"""The release's number."""

__version__ = "0.1.0"

USER_AGENT = f"trafilatura-dates/{__version__}"
