"""The board as text or as a picture, for the environments."""

import warnings
from collections.abc import Callable
from typing import Any

from ._native import Arena, InputError

MODES = ["ansi", "human", "rgb_array"]


def checked(mode: str | None) -> str | None:
    if mode not in (None, *MODES):
        raise InputError(f"unknown render mode {mode!r}; choose from: {', '.join(MODES)}")
    return mode


def rendered(arena: Arena, draw: Callable[[], list[str]], mode: str | None) -> tuple[Any, ...] | None:
    """Gives the boards as pictures in "rgb_array" mode and as text in "ansi". In "human" it prints them."""
    if mode == "rgb_array":
        return tuple(arena.pictures())
    if mode == "ansi":
        return tuple(draw())
    if mode == "human":
        print(*draw(), sep="\n")
    else:
        warnings.warn('nothing is rendered; make the environment with render_mode="ansi"', stacklevel=3)
    return None
