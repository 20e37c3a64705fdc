"""`coedit open` on a large folder. It is one process, and its own server is in the figures."""

import random
import subprocess
import time
from contextlib import contextmanager

import httpx
import psutil

from tests.tools.bench.servers import Failed, _cpu_seconds

_REST_SECONDS = 65  # so that it takes in one rescan
_PATIENCE_SECONDS = 60


def folder(trial):
    root, count = trial.server.log.parent / "project", trial.sized(2000)
    files = _fill(root, count)
    with _opened(trial, root) as (process, link, first):
        first_cpu = _cpu_seconds(process)
        slugs, after_first = _slugs(link), process.memory_info().rss
        if slugs.keys() != files.keys():
            raise Failed("a file is not listed")
    with _opened(trial, root) as (process, link, again):
        time.sleep(2 * trial.scale)
        began = _cpu_seconds(process)
        time.sleep(rest := _REST_SECONDS * trial.scale**2)
        cpu, resident = _cpu_seconds(process) - began, process.memory_info().rss
        if _slugs(link) != slugs:
            raise Failed("a file has another document after reopening")
        path, text = files.popitem()
        save = _time_save(link, slugs[path], root / path, f"{text}One more line.\n")
    rss = max(resident, after_first) / 1e6
    times = {"first": first, "first_cpu": first_cpu, "again": again, "save": save}
    return times | {"rss": rss, "rest": 100 * cpu / rest}


def _fill(root, count):
    """Files of about 4 KB, ten to a folder, each with a link to another."""
    rng, files = random.Random(0), {}
    words = ["".join(rng.choices("abcdefghilmnoprstu", k=rng.randint(2, 9))) for _ in range(5000)]
    for number in range(count):
        body = "\n\n".join(" ".join(rng.choices(words, k=60)) for _ in range(10))
        path = f"part{number // 100}/topic{number // 10}/page{number}.md"
        files[path] = f"# Page {number}\n\n{body}\n\nSee [the next](page{number + 1}.md).\n"
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(files[path])
    return files


@contextmanager
def _opened(trial, root):
    """The process, its link, and the seconds until that was printed."""
    python = trial.server.kind.command[0]
    options = ["--data", root.with_name("opened"), "--port", "0", "--no-browser"]
    began = time.perf_counter()
    with trial.server.log.open("a") as log:
        command = [python, "-m", "coedit", "open", root, *options]
        process = psutil.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=log, text=True)
    with process:
        try:
            if not (link := process.stdout.readline().strip()):
                raise Failed(f"it printed no link: {trial.server.log.read_text()[-1000:]}")
            yield process, httpx.URL(link), time.perf_counter() - began
        finally:
            process.terminate()


def _get(link, path):
    return httpx.get(link.copy_with(path=path), trust_env=False, verify=False, timeout=60).json()


def _slugs(link):
    tree = _get(link, f"/spaces/{link.path.removeprefix('/s/')}/tree")
    return {entry["path"]: entry["slug"] for entry in tree["entries"]}


def _time_save(link, slug, file, text):
    began = time.perf_counter()
    file.write_text(text)
    while _get(link, f"/documents/{slug}/state")["markdown"] != text:
        if time.perf_counter() - began > _PATIENCE_SECONDS:
            raise Failed("a save did not reach its document")
        time.sleep(0.01)
    return (time.perf_counter() - began) * 1000
