"""From what users write to strategies that play."""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from ._native import Batch, Decision, InputError, Move, Strategy
from ._warnings import RoundingWarning, warn

StrategyLike: TypeAlias = (
    str | os.PathLike[str] | Mapping[str, Any] | Callable[[Decision], Move | int] | Strategy
)
"""A built-in's name, a file or its text, "cmd:COMMAND", a dict, or a function of one `Decision`."""

_FILE_KEYS = ("version", "name", "description", "base", "prefer", "params", "weights")


def _as_written(weight: float) -> float:
    """NumPy's float32 0.1 is 0.1, though it widens to 0.10000000149."""
    number: object = np.asarray(weight)[()]
    return float(np.format_float_scientific(number)) if isinstance(number, np.floating) else weight


def _numbers(section: object, what: str) -> list[tuple[str, float]]:
    if not isinstance(section, Mapping):
        raise InputError(f"`{what}` must be a dict of numbers, not {section!r}")
    return [(key, _as_written(number)) for key, number in section.items()]


def _weighted(source: Mapping[str, Any]) -> Strategy:
    """Whatever is not a key of a strategy file is taken for a weight."""
    loose = {key: value for key, value in source.items() if key not in _FILE_KEYS}
    prefer = source.get("prefer")
    loaded, notice = Strategy._weighted(
        strategy(source["base"]) if "base" in source else None,
        _numbers(source.get("params", {}), "params"),
        [prefer] if isinstance(prefer, str) else prefer,
        _numbers(source.get("weights", {}), "weights") + _numbers(loose, "weights"),
    )
    if notice:
        warn(notice, RoundingWarning)
    return loaded.named(source.get("name", loaded.name), source.get("description"))


def _is_typed(source: object) -> TypeGuard[str | os.PathLike[str]]:
    """Whether it names a strategy as one does on the command line, and is not the text of a file."""
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    is_text = "\n" in source or re.match(r"\s*(prefer|base|weights)\s*=", source) is not None
    return not is_text or source.lower().startswith("cmd:") or os.path.exists(source)


def _name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def strategy(source: StrategyLike, name: str | None = None) -> Strategy:
    """Loads a strategy, and gives it a name if you wish.

    A function is given a `Decision`, and returns one of its `moves` or of its `legal` positions.
    A dict has weights by feature or formula, or the keys of a strategy file.
    Its weights are rounded to three decimals, with a `RoundingWarning`.
    """
    if isinstance(source, Strategy):
        loaded = source
    elif _is_typed(source):
        (loaded,) = Strategy._load_all([os.fspath(source)])
    elif isinstance(source, str):
        loaded = Strategy._from_toml(source)
    elif isinstance(source, Mapping):
        loaded = _weighted(source)
    elif callable(source):
        loaded = Strategy._function(_name_of(source), source, False)
    else:
        raise InputError(f"{source!r} is not a strategy; give a name, a path, weights or a function")
    return loaded if name is None else loaded.named(name)


def load_optional(source: StrategyLike | None) -> Strategy | None:
    return None if source is None else strategy(source)


def batched(function: Callable[[Batch], ArrayLike]) -> Strategy:
    """Makes a strategy of a function that takes a `Batch`, and returns a piece's index for each row."""
    return Strategy._function(_name_of(function), function, True)


def load_all(sources: Iterable[StrategyLike]) -> list[Strategy]:
    """Different strategies end with different names, as they do in the program."""
    if isinstance(sources, str | os.PathLike | Mapping) or not isinstance(sources, Iterable):
        raise InputError(f"give a list of strategies, such as [{sources!r}, 'random']")
    sources = list(sources)
    typed = iter(Strategy._load_all([os.fspath(s) for s in sources if _is_typed(s)]))
    loaded = [next(typed) if _is_typed(s) else strategy(s) for s in sources]
    namesakes: dict[str, list[StrategyLike]] = {}
    for index, (source, each) in enumerate(zip(sources, loaded, strict=True)):
        others = namesakes.setdefault(each.name, [])
        if source not in others:
            others.append(source)
        if others.index(source) > 0 and not _is_typed(source):
            loaded[index] = each.named(f"{each.name} {others.index(source) + 1}")
    return loaded


def load_table(sources: Iterable[StrategyLike] | None) -> list[Strategy]:
    """The library takes an empty list for the default table, which only None may ask for."""
    loaded = [] if sources is None else load_all(sources)
    if sources is not None and not loaded:
        raise InputError("a game needs 2 or more players, not 0; give a list such as ['chaser', 'random']")
    return loaded
