"""The example of docs/web.md, as it is written there. scripts/test_web.sh must have been run."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / "web/node_modules/.bin"
EXAMPLE = re.search("```js\n(.*?)```", (ROOT / "docs/web.md").read_text("utf-8"), re.S)[1]


def call(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(params=["copied", "--install-links=false", "--install-links=true"])
def site(request, tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "index.html").write_text('<script type="module" src="/main.ts"></script>')
    example = EXAMPLE
    if request.param == "copied":
        shutil.copytree(ROOT / "web/pkg", tmp_path / "pkg")
    else:
        call("npm", "install", "--offline", "--no-audit", request.param, ROOT / "web/pkg", cwd=tmp_path)
        example = EXAMPLE.replace("./pkg/ludolab.js", "ludolab")
    for name in ("main.ts", "in-node.js"):
        (tmp_path / name).write_text(example)
    return tmp_path


def printed_under_vite(browser, site, command):
    line = [TOOLS / "vite", command, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(line, cwd=site, stdout=subprocess.PIPE, text=True) as server:
        try:
            plain = (re.sub(r"\x1b\[\d+m", "", text) for text in server.stdout)
            address = next(found[0] for text in plain if (found := re.search(r"http://\S+", text)))
            page = browser.new_page()
            with page.expect_console_message(lambda message: "won" in message.text) as printed:
                page.goto(address)
            return printed.value.text
        finally:
            server.terminate()


def test_the_example_passes_tsc_and_prints_the_same_in_node_and_under_vite(browser, site):
    call(TOOLS / "tsc", "--strict", "--noEmit", "--target", "es2022", "main.ts", cwd=site)
    wanted = call("node", "in-node.js", cwd=site).strip()
    assert re.fullmatch(r"easy won \d\d of 100 games", wanted)
    assert printed_under_vite(browser, site, "dev") == wanted
    call(TOOLS / "vite", "build", cwd=site)
    assert printed_under_vite(browser, site, "preview") == wanted
