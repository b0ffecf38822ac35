"""Finds, starts and stops the `puzzleq` command."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from typing import IO, cast

from ._errors import CommandError, CommandNotFoundError

# Labels come through the pipe, and the default size costs a switch between the processes for each 64 KiB.
_PIPE_BYTES = 1 << 20


def find() -> str:
    named = os.environ.get("PUZZLEQ_COMMAND")
    found = shutil.which(named or "puzzleq")
    if found is None:
        problem = f"PUZZLEQ_COMMAND is {named!r}, which is no program" if named else "the command puzzleq is not on the PATH"
        raise CommandNotFoundError(
            f"{problem}. To install it, get JDK 17 and Maven, and run ./puzzleq --version in a checkout of puzzleq. "
            "Then add its folder cli/target/puzzleq/bin to the PATH, or set PUZZLEQ_COMMAND to the file puzzleq in there."
        )
    return found


class Command:
    """A running command. It has a process group of its own, so a Ctrl-C at an idle prompt leaves it alone."""

    def __init__(self, *arguments: str) -> None:
        program = find()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115, because it lasts as long as the process
        self.process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            start_new_session=True,
        )
        self.stdin = cast(IO[bytes], self.process.stdin)
        self.stdout = cast(IO[bytes], self.process.stdout)
        if sys.platform == "linux":
            import fcntl

            with contextlib.suppress(OSError):
                for pipe in (self.stdin, self.stdout):
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)

    def message(self) -> str:
        """Waits for the command to end, and returns what it has said."""
        status = self.process.wait()
        self._errors.seek(0)
        lines = self._errors.read().decode(errors="replace").splitlines()
        said = [line.removeprefix("puzzleq: ") for line in lines if not line.startswith(("Try: ", "Picked up "))]
        return "\n".join(said) or f"puzzleq has ended with status {status}"

    def failure(self) -> CommandError:
        return CommandError(self.message())

    def kill(self) -> None:
        if self.process.poll() is None:
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True, check=False)
            else:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for file in (self.stdin, self.stdout, self._errors):
            with contextlib.suppress(OSError):
                file.close()
