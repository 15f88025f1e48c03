"""The board as text, for the environments."""

from ._native import InputError

MODES = ["ansi", "human"]


def checked(mode: str | None) -> str | None:
    if mode not in (None, *MODES):
        raise InputError(f"unknown render mode {mode!r}; choose from: {', '.join(MODES)}")
    return mode


def rendered(board: str, mode: str | None) -> str | None:
    """Gives the text in "ansi" mode, and prints it in "human" mode."""
    if mode == "human":
        print(board)
    return board if mode == "ansi" else None
