import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# A shell starts a background job with Ctrl-C ignored, and the tests that send it would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def ludo(tmp_path):
    """Runs the program in the test's folder, and gives its JSON, or with parsed=False the process."""
    program = Path(os.environ.get("LUDO", ROOT / "target/debug/ludo")).resolve()

    def call(line, parsed=True):
        command = [program, *shlex.split(line), *(["--json"] if parsed else [])]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=parsed)
        return json.loads(done.stdout) if parsed else done

    return call
