"""What is worth saying, but does not stop the work."""

import inspect
import warnings


class RoundingWarning(UserWarning):
    """Weights had more than three decimals, and were rounded."""


class RulesWarning(UserWarning):
    """A rule was set that can have no effect."""


class CaveatWarning(UserWarning):
    """Something could change what is concluded from a data set, such as unfinished games."""


class SavingWarning(UserWarning):
    """A file could not be written. The result that is returned is whole."""


def warn(notice: str, kind: type[Warning]) -> None:
    """The warning points at the first caller outside this package."""
    level = 1
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
        level += 1
    warnings.warn(notice, kind, stacklevel=level)
