"""What every result can do."""

import dataclasses
import io
import json
import os
import types
import typing
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from . import _native

if TYPE_CHECKING:
    import pandas


@dataclasses.dataclass(frozen=True)
class Estimate:
    """A measured value and its interval."""

    value: float
    ci_low: float
    ci_high: float


def _build(kind: Any, value: Any) -> Any:
    """Turns JSON into the dataclasses that `kind` names."""
    if value is None:
        return None
    if isinstance(kind, types.UnionType):
        return _build(typing.get_args(kind)[0], value)
    if typing.get_origin(kind) is list:
        return [_build(typing.get_args(kind)[0], item) for item in value]
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        fields = {field.name: field.type for field in dataclasses.fields(kind)}
        renamed = getattr(kind, "_renamed", {})
        named = {renamed.get(name, name): item for name, item in value.items()}
        return kind(**{name: _build(fields[name], item) for name, item in named.items()})
    return value


def read_sheet(text: str) -> "pandas.DataFrame":
    """A CSV of players, in which a name such as `NA` or `007` stays what it is."""
    import pandas

    names = ["strategy", "opponents", "partner"]
    frame = pandas.read_csv(
        io.StringIO(text), dtype=dict.fromkeys(names, str), keep_default_na=False, na_values=[""]
    )
    # The apostrophe is only for spreadsheets.
    frame[names] = frame[names].replace(r"^'(?=\s*[=+@-])", "", regex=True)
    return frame


class Result:
    """Its fields are those of the program's JSON, and `str` gives the program's text."""

    _rows: ClassVar[str | None] = None
    _json: str
    _text: str
    _csv: str | None
    _record: str | None
    _made: _native.Strategy | None
    _inputs: Sequence[os.PathLike[str]] = ()

    @classmethod
    def _from_forms(
        cls,
        text_json: str,
        text: str,
        csv: str | None = None,
        record: str | None = None,
        made: _native.Strategy | None = None,
        inputs: Sequence[os.PathLike[str]] = (),
    ) -> Self:
        result: Self = _build(cls, json.loads(text_json))
        vars(result).update(_json=text_json, _text=text, _csv=csv, _record=record, _made=made, _inputs=inputs)
        return result

    def __str__(self) -> str:
        return self._text

    def to_dict(self) -> dict[str, Any]:
        """What the program prints with --json."""
        return dict(json.loads(self._json))

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each player, rating or feature, or else one row. Lists are left out."""
        import pandas

        whole = self.to_dict()
        frame = pandas.json_normalize(whole[self._rows] if self._rows else whole, sep="_")
        return frame.drop(columns=[name for name in frame if isinstance(frame[name].iloc[0], list)])

    def _files(self) -> tuple[str, str]:
        if self._csv is None or self._record is None:
            instead = "save its `strategy`" if self._made else "keep `to_dict()` or `str()` of it"
            raise _native.InputError(f"this result has no CSV or record; {instead}")
        return self._csv, self._record

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the CSV, and beside it the record that `ludo report` reads.

        It never replaces a file that the result was made from, nor unfinished work.
        """
        _native.save_result(path, *self._files(), self._inputs)

    def report(self, path: str | os.PathLike[str], *, svg: str | os.PathLike[str] | None = None) -> None:
        """Writes the page that `ludo report` does, and each of its charts in the folder `svg`."""
        _native.save_page(_native.Machine(None, "auto", None), path, svg, self._files()[1], self._inputs)


@dataclasses.dataclass(frozen=True)
class WinRate:
    """Wins in some games."""

    games: int
    wins: int
    win_rate: float
    ci_low: float
    ci_high: float


@dataclasses.dataclass(frozen=True)
class Duel(WinRate):
    """One strategy's wins, alone against a table of another."""

    strategy: str
    against: str
    unfinished: int | None = None
    """None if there were none."""


@dataclasses.dataclass(frozen=True)
class _Played(Result):
    rules: str
    seed: int
    games: int
    complete: bool
    seed_text: str = dataclasses.field(default="", kw_only=True)
    caveats: Sequence[str] = dataclasses.field(default=(), kw_only=True)
    """Whatever could change the conclusion. Read these first."""
    notes: Sequence[str] = dataclasses.field(default=(), kw_only=True)
    """What the players' names do not tell, such as the edition of `champion`."""
