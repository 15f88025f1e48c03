"""Plays the example page of the WebAssembly package, which scripts/build_web.sh must have built."""

import functools
import http.server
import json
import subprocess
import threading
from pathlib import Path

import pytest
from conftest import LUDO, PHONE


@pytest.fixture(scope="module")
def address():
    handler = functools.partial(
        http.server.SimpleHTTPRequestHandler, directory=Path(__file__).parents[2] / "web"
    )
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/example/?seed=5&pause=0"
        server.shutdown()


def test_a_person_who_follows_the_hints_plays_the_champion_s_own_game(browser, address):
    page = browser.new_page(viewport=PHONE)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    page.wait_for_selector("#moves button")
    page.select_option("[name=rules]", "trouble")
    page.get_by_text("New game").click()
    page.get_by_label("Hints").check()
    line = "replay champion champion --rules trouble --seating fixed --seed 5 --json"
    replay = subprocess.run([LUDO, *line.split()], check=True, capture_output=True, text=True)
    steps = list(map(json.loads, replay.stdout.splitlines()))
    for step in (step for step in steps if step["seat"] == 0 and len(step["legal"]) > 1):
        page.get_by_text(f"You throw {step['die']}. Choose").wait_for()
        offered = page.locator("#moves button").all_inner_texts()
        chances = [float(text.split("wins ")[1].rstrip("%)")) for text in offered]
        best = [text.split()[0] for text in offered].index("yard" if step["from"] < 0 else str(step["from"]))
        assert len(offered) == len(step["legal"]) and chances[best] == max(chances)
        page.locator("#moves button").nth(best).click()
    page.get_by_text("You win!" if steps[-1]["seat"] == 0 else "B wins.").wait_for()
    assert page.locator("#log").get_attribute("start") == str(len(steps))
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"] and not errors


def test_a_piece_can_be_clicked(browser, address):
    page = browser.new_page()
    page.goto(address)
    page.wait_for_selector(".movable")
    before = int(page.locator("#log").get_attribute("start"))
    page.locator(".movable").last.click()
    assert int(page.locator("#log").get_attribute("start")) > before and page.locator(".piece").count() == 8
