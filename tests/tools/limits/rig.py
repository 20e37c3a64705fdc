"""A server under a memory cap, and what Linux can tell of its time and memory."""

import ctypes
import json
import re
import resource
import time
from pathlib import Path

from tests.support.server import ServerProcess

MB = 1024 * 1024
MEMORY_CAP = 1024 * MB


class CappedServer(ServerProcess):
    """An allocation that would take its heap past the cap fails."""

    def __init__(self, data, **settings):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

        super().__init__(data, preexec_fn=cap, **settings)

    def cpu_seconds(self):
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def resident_bytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) * 1024

    def forget_peak(self):
        Path(f"/proc/{self.process.pid}/clear_refs").write_text("5")

    def peak_bytes(self):
        return self.resident_bytes("VmHWM")


def prepared(doc, method, route, body=None, headers=None):
    """A request that is encoded now, so that sending it costs the measurer next to nothing."""
    content = json.dumps(body, ensure_ascii=False).encode() if isinstance(body, dict) else body
    url = route if route.startswith("/") else f"/documents/{doc.slug}/{route}"
    headers = {"Authorization": f"Bearer {doc.token}"} | (headers or {})
    return lambda: doc.server.http.request(method, url, content=content, headers=headers)
