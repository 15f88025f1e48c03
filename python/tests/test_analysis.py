"""The recipe of docs/analysis.md, as it is written there, and `to_pandas`."""

import csv
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import ludolab
import pandas
import pytest
from conftest import ROOT

PROGRAM = Path(os.environ.get("LUDO", ROOT / "target/debug/ludo")).resolve()
SEED = str(2**64 - 1)
NAMES = [("None", "NA"), ("007", "1e3"), ("TRUE", "FALSE"), ("=1+1", "王")]


def block(language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs/analysis.md").read_text("utf-8"), re.S)[1]


def strategy_file(name):
    return f'name = "{name}"\n[weights]\ncaptures = {len(name)}'


@pytest.fixture
def recipe(ludo, tmp_path, monkeypatch):
    ludo(block("sh").removeprefix("ludo"))
    monkeypatch.chdir(tmp_path)
    exec(block("python"), defined := {})
    return defined


def test_the_recipe_keeps_every_digit_of_a_seed(recipe):
    assert list(recipe["results"]["seed"]) == [SEED, SEED]
    assert recipe["record"]["work"]["setup"]["seed"] == int(SEED)


def meaning(cell, names):
    if cell.removeprefix("'") in (*names, SEED):
        return cell.removeprefix("'")
    return {"true": True, "false": False}.get(cell)


@pytest.mark.parametrize("names", NAMES)
def test_the_recipe_reads_every_csv_as_it_was_meant(recipe, tmp_path, names):
    for file, name in zip(("a.toml", "b.toml"), names, strict=True):
        (tmp_path / file).write_text(strategy_file(name), "utf-8")
    lines = (ROOT / "tests/every_csv.txt").read_text().splitlines()
    for line in lines:
        seed = [] if line.startswith("solve") else ["--seed", SEED]
        subprocess.run(
            [PROGRAM, *shlex.split(line), *seed], input=b"\n" * 500, check=True, capture_output=True
        )
    sheets = list(tmp_path.glob("*.csv"))
    assert len(sheets) > len(lines)
    for path in sheets:
        frame = recipe["read_ludo_csv"](path)
        headings, *rows = csv.reader(path.read_text("utf-8").splitlines())
        assert list(frame) == headings
        for heading, cells in zip(headings, zip(*rows, strict=True), strict=True):
            for cell, value in zip(cells, frame[heading].tolist(), strict=True):
                where = f"{path.name}: {heading}"
                assert pandas.isna(value) == (cell == ""), where
                if (meant := meaning(cell, names)) is not None:
                    assert value == meant and type(value) is type(meant), where
                elif cell and not isinstance(value, str):
                    assert value == pytest.approx(float(cell), rel=1e-12), where
    players = json.loads((tmp_path / "run.json").read_bytes())["work"]["players"]
    assert tuple(player["name"] for player in players) == names


@pytest.mark.parametrize("names", NAMES)
def test_to_pandas_keeps_names_and_seeds(names):
    table = [ludolab.strategy(strategy_file(name)) for name in names]
    options = {"games": 48, "seed": int(SEED)}
    run = ludolab.run(table, **options).to_pandas()
    sweep = ludolab.sweep(table, {"pieces": [2]}, **options).to_pandas()
    for frame in (run, sweep):
        assert tuple(frame["strategy"]) == names and tuple(frame["opponents"]) == names[::-1]
        assert frame["seed"].tolist() == [int(SEED)] * 2
    for result in (ludolab.tournament(table, **options), ludolab.replay(table, seed=1)):
        assert set(result.to_pandas()["strategy"]) - {"random"} == set(names)
    compared = ludolab.compare(*table, **options).to_pandas()
    assert (compared["a"][0], compared["b"][0]) == names
