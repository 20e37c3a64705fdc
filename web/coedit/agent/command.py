"""Runs the command once, and says what came of it in words that are fit for a thread."""

import asyncio
import os
import re
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, NamedTuple

_MOST_OUTPUT_BYTES = 16 * 1024 * 1024
_LOOK_SECONDS = 0.2
_GRACE_SECONDS = 3
_UNPRINTABLE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f]")


class Outcome(NamedTuple):
    text: str
    failed: bool = False


def failure(cause: str) -> Outcome:
    return Outcome(f"I could not finish this: {cause}. Ask again to have me try once more.", True)


class Command(NamedTuple):
    words: Sequence[str]
    timeout: float

    async def run(self, request: str, variables: Mapping[str, str]) -> Outcome:
        """Its errors go to our own terminal and never to the thread, as they may hold secrets."""
        # Files and not pipes, which a child that it leaves behind would hold open.
        with TemporaryFile() as given, TemporaryFile() as output:
            given.write(request.encode())
            given.seek(0)
            try:
                process = await asyncio.create_subprocess_exec(
                    *self.words,
                    stdin=given,
                    stdout=output,
                    env={**os.environ, **variables},
                    start_new_session=True,
                )
            except OSError as error:
                return failure(f"my command could not be started ({error.strerror})")
            try:
                async with asyncio.timeout(self.timeout):
                    status = await _status(process, output)
            except TimeoutError:
                return failure(f"my command took more than {self.timeout:g} seconds")
            finally:
                await _end(process)
            if status is None:
                return failure("my command printed more than 16 MB")
            if status:
                how = f"was ended by signal {-status}" if status < 0 else f"exited with {status}"
                return failure(f"my command {how}")
            output.seek(0)
            text = output.read(_MOST_OUTPUT_BYTES).decode(errors="replace")
        return Outcome(_UNPRINTABLE.sub("", text).strip() or "Done.")


async def _status(process: asyncio.subprocess.Process, output: IO[bytes]) -> int | None:
    while os.fstat(output.fileno()).st_size <= _MOST_OUTPUT_BYTES:
        with suppress(TimeoutError):
            return await asyncio.wait_for(process.wait(), _LOOK_SECONDS)
    return None


async def _end(process: asyncio.subprocess.Process) -> None:
    """With all that it started, unless it has ended by itself."""
    if process.returncode is not None:
        return
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGTERM)
            with suppress(TimeoutError):
                await asyncio.wait_for(process.wait(), _GRACE_SECONDS)
            os.killpg(process.pid, signal.SIGKILL)
    await process.wait()
