"""The board as text, for the environments."""

import warnings
from collections.abc import Callable

from ._native import InputError

MODES = ["ansi", "human"]


def checked(mode: str | None) -> str | None:
    if mode not in (None, *MODES):
        raise InputError(f"unknown render mode {mode!r}; choose from: {', '.join(MODES)}")
    return mode


def rendered(draw: Callable[[], list[str]], mode: str | None) -> tuple[str, ...] | None:
    """Gives the boards in "ansi" mode, and prints them in "human" mode."""
    if mode == "ansi":
        return tuple(draw())
    if mode == "human":
        print(*draw(), sep="\n")
    else:
        warnings.warn('nothing is rendered; make the environment with render_mode="ansi"', stacklevel=3)
    return None
