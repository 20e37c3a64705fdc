"""Drives the load generator against one server, and meters that server while the clock runs."""

import json
import subprocess
import threading
from contextlib import ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from tests.tools.bench.profiles import profiled
from tests.tools.bench.servers import NODE_FOLDER, Failed, Server
from tests.web.sockets.interop.node import NODE


def generate(job, **actions):
    """Runs a job of `node/generator.js`, does the actions it asks for, and returns its figures."""
    command = [NODE, NODE_FOLDER / "generator.js"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        try:
            print(json.dumps(job), file=node.stdin, flush=True)
            for message in map(json.loads, node.stdout):
                if "failed" in message:
                    raise Failed(message["failed"])
                if "figures" in message:
                    return message["figures"]
                actions[message["ask"]]()
                print(file=node.stdin, flush=True)
            raise Failed("the generator ended without a result")
        finally:
            node.kill()


@dataclass
class Trial:
    server: Server
    encoded_trace: Path
    scale: float = 1
    profile: Path | None = None  # a file name without its ending

    def sized(self, count):
        return max(2, round(count * self.scale))

    def run(self, kind, work=None, label="", **job):
        """The generator's figures, with the server's `cpu` seconds and peak `rss`."""
        server, figures = self.server, {}
        job |= {"kind": kind, "encoded": str(self.encoded_trace), "beside": work is not None}
        if server.team:
            server.team.wait_for_index()
        with ExitStack() as clock:

            def begin():
                clock.enter_context(self._profiled(label))
                clock.enter_context(_metered(server, figures))
                if server.team:  # the indexing that the work has caused counts too
                    clock.callback(server.team.wait_for_index)

            figures |= generate(
                job,
                begin=begin,
                end=clock.close,
                work=lambda: figures.update(work()),
                start=server.start,
                stop=server.stop,
                kill=server.kill,
            )
        return figures

    def _profiled(self, label):
        if self.profile is None:
            return nullcontext()
        return profiled(self.server.processes[0].pid, Path(f"{self.profile}{label}.txt"))


@contextmanager
def _metered(server, figures):
    done, sizes = threading.Event(), [server.resident_mb()]

    def sample():
        while not done.wait(0.1):
            sizes.append(server.resident_mb())

    sampler = threading.Thread(target=sample)
    sampler.start()
    before = server.cpu_seconds()
    try:
        yield
        figures |= {"cpu": server.cpu_seconds() - before, "rss": max(*sizes, server.resident_mb())}
    finally:
        done.set()
        sampler.join()
