"""The error for htmldate's private names."""

from collections.abc import Callable
from typing import NoReturn


def not_provided(module: str) -> Callable[[str], NoReturn]:
    """Make a module's __getattr__. For "from ... import", Python turns its error into an ImportError."""

    def refuse(name: str) -> NoReturn:
        raise AttributeError(
            f"{module}.{name} is not provided: the drop-in has htmldate's public names only (see docs/htmldate.md)"
        )

    return refuse
