"""Samples a running server with py-spy, which needs the right to trace another process."""

import re
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from tests.tools.bench.servers import Failed

_OURS = re.compile(r"coedit|^thread ")


@contextmanager
def profiled(pid, file):
    """Leaves collapsed stacks in the file, as flame graph tools read them, and prints the top."""
    command = [Path(sys.executable).with_name("py-spy"), "record", "--nonblocking", "--threads"]
    command += ["--rate", "400", "--format", "raw", "--output", file, "--pid", str(pid)]
    spy = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    if not spy.stdout.readline():
        raise Failed("py-spy could not attach to the server")
    try:
        yield
    finally:
        spy.send_signal(signal.SIGINT)
        spy.communicate()
    print(_summary(file), file=sys.stderr)


def _summary(file, rows=30):
    own, within = Counter(), Counter()
    for line in file.read_text().splitlines():
        stack, _, samples = line.rpartition(" ")
        functions = re.sub(r":\d+\)", ")", stack).split(";")
        own[functions[-1]] += int(samples)
        within.update({name: int(samples) for name in functions if _OURS.search(name)})
    total = own.total()
    lines = [f"\n{file}: {total} samples"]
    for title, counts in (("In the function itself", own), ("With what it calls", within)):
        lines += [title, *(f"{n / total:7.1%}  {name}" for name, n in counts.most_common(rows))]
    return "\n".join(lines)
