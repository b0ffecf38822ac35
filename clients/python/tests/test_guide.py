"""Runs the guide's examples as one program. A text block is the output of the example before it."""

import os
import re
import subprocess
import sys
from pathlib import Path

from conftest import TOKEN

GUIDE = Path(__file__).parents[3] / "docs/guides/python.md"


def test_each_example_prints_what_it_says(service, tmp_path):
    blocks = re.findall(r"```(python|text)\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    program = "".join(text for kind, text in blocks if kind == "python").replace("http://localhost:8080", service)
    environment = {**os.environ, "PUZZLEQ_TOKEN": TOKEN}
    printed = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=environment, stdout=subprocess.PIPE, check=True)
    assert len(blocks) > 6
    assert printed.stdout.decode() == "".join(text for kind, text in blocks if kind == "text")
