import os
import re
import subprocess

import pytest

from puzzleq import _command

TOKEN = "for-the-tests"


@pytest.fixture(scope="session")
def service():
    """The URL of a real service, with its own broker and worker."""
    environment = {**os.environ, "PUZZLEQ_TOKEN": TOKEN, "PUZZLEQ_LOG": "ERROR"}
    with subprocess.Popen([_command.find(), "run", "--serve", "--port", "0"], env=environment, stderr=subprocess.PIPE) as process:
        try:
            yield next(found[1] for line in process.stderr if (found := re.search(r"serving at (\S+);", line.decode())))
        finally:
            process.terminate()
