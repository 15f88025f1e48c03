"""From what users write to strategies that play."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._native import Batch, Decision, InputError, Move, Strategy
from ._warnings import RoundingWarning, warn

StrategyLike: TypeAlias = (
    str | os.PathLike[str] | Mapping[str, float] | Callable[[Decision], Move | int] | Strategy
)
"""A built-in's name, a file, "cmd:COMMAND", weights by feature, or a function of one `Decision`."""


def _as_written(weight: float) -> float:
    """NumPy's float32 0.1 is 0.1, though it widens to 0.10000000149."""
    number: object = np.asarray(weight)[()]
    return float(np.format_float_scientific(number)) if isinstance(number, np.floating) else weight


def _weighted(weights: Mapping[str, float]) -> Strategy:
    written = {feature: _as_written(weight) for feature, weight in weights.items()}
    loaded, notice = Strategy._weighted("weights", written)
    if notice:
        warn(notice, RoundingWarning)
    return loaded


def _name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def strategy(source: StrategyLike, name: str | None = None) -> Strategy:
    """Loads a strategy, and gives it a name if you wish.

    A function is given a `Decision`, and returns one of its `moves` or of its `legal` positions.
    Weights are rounded to three decimals, with a `RoundingWarning`.
    """
    if isinstance(source, Strategy):
        loaded = source
    elif isinstance(source, str | os.PathLike):
        (loaded,) = Strategy._load_all([os.fspath(source)])
    elif isinstance(source, Mapping):
        loaded = _weighted(source)
    elif callable(source):
        loaded = Strategy._function(_name_of(source), source, False)
    else:
        raise InputError(f"{source!r} is not a strategy; give a name, a path, weights or a function")
    return loaded if name is None else loaded.named(name)


def batched(function: Callable[[Batch], ArrayLike]) -> Strategy:
    """Makes a strategy of a function that takes a `Batch`, and returns a piece's index for each row."""
    return Strategy._function(_name_of(function), function, True)


def load_all(sources: Iterable[StrategyLike]) -> list[Strategy]:
    """Different strategies end with different names, as they do in the program."""
    if isinstance(sources, str | os.PathLike | Mapping) or not isinstance(sources, Iterable):
        raise InputError(f"give a list of strategies, such as [{sources!r}, 'random']")
    sources = list(sources)
    typed = iter(Strategy._load_all([os.fspath(s) for s in sources if isinstance(s, str | os.PathLike)]))
    loaded = [next(typed) if isinstance(s, str | os.PathLike) else strategy(s) for s in sources]
    namesakes: dict[str, list[StrategyLike]] = {}
    for index, (source, each) in enumerate(zip(sources, loaded, strict=True)):
        others = namesakes.setdefault(each.name, [])
        if source not in others:
            others.append(source)
        if others.index(source) > 0 and not isinstance(source, str | os.PathLike):
            loaded[index] = each.named(f"{each.name} {others.index(source) + 1}")
    return loaded
