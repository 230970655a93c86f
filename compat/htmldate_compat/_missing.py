"""The error for htmldate's private names."""

import dis
import sys
from collections.abc import Callable
from typing import NoReturn


def not_provided(module: str) -> Callable[[str], NoReturn]:
    """Make a module's __getattr__."""

    def refuse(name: str) -> NoReturn:
        message = (
            f"{module}.{name} is not provided: the drop-in has htmldate's public names only (see docs/htmldate.md)"
        )
        # hasattr() needs an AttributeError, but "from ... import" would replace its message.
        caller = sys._getframe(1)
        importing = caller.f_code.co_code[caller.f_lasti] == dis.opmap["IMPORT_FROM"]
        raise (ImportError if importing else AttributeError)(message)

    return refuse
