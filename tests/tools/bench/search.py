"""`python -m tests.tools.bench.search MARKDOWN`: a space's search beside `grep -ri`."""

import http.client
import json
import re
import resource
import signal
import subprocess
import time
import zipfile
from collections import Counter
from contextlib import ExitStack, closing
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import click

from tests.support.postgres import Postgres
from tests.tools.bench.servers import HOST, KINDS, Failed, Server

_WORD = re.compile(r"(?<![^\W_])[a-z]{3,20}(?![^\W_])")
_CHINESE = re.compile(r"[\u4e00-\u9fff]{2}")
_SHARES = {"A rare word": 0, "A word in 3%": 0.03, "A word in 20%": 0.2, "The commonest word": 1}
_FILES_IN_A_ZIP = 500
_SEARCHES_FOR_A_GREP = 20
_LIMIT = 20


def choose_queries(texts):
    """By the share of the texts that have them, so that no one picks the words."""
    having = Counter(word for text in texts for word in set(_WORD.findall(text.lower())))
    queries = {
        name: min(having, key=lambda word: (abs(having[word] / len(texts) - share), word))
        for name, share in _SHARES.items()
    }
    queries["Two words"] = f"{queries['A word in 3%']} {queries['A word in 20%']}"
    if pairs := Counter(pair for text in texts for pair in sorted({*_CHINESE.findall(text)})):
        queries["Two Chinese characters"] = pairs.most_common(1)[0][0]
    return queries


class Space:
    """One kept connection and a plain client, so that little of the time is the client's."""

    def __init__(self, server):
        made = server.request("POST", "/spaces", {})
        self._path, self._token = f"/spaces/{made['spaceId']}", made["ownerSecret"]
        self._connection = http.client.HTTPConnection(HOST, server.ports[0], timeout=600)
        self.close = self._connection.close

    def _request(self, method, route, body=None):
        headers = {"Authorization": f"Bearer {self._token}"}
        self._connection.request(method, self._path + route, body, headers)
        reply = json.load(self._connection.getresponse())
        if not reply["success"]:
            raise Failed(reply["error"])
        return reply

    def add(self, files):
        with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
            for path, text in files:
                archive.writestr(path, text)
        if skipped := self._request("POST", "/import", packed.getvalue())["skipped"]:
            raise Failed(f"it skipped {skipped[0]}")

    def search(self, query):
        return self._request("GET", f"/search?{urlencode({'q': query, 'limit': _LIMIT})}")


def grep(folder, query):
    """Milliseconds of time and of CPU. It looks for the first word only, and its output is read."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(["grep", "-ri", query.split()[0], folder], stdout=subprocess.PIPE, check=True)
    took, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * took, 1000 * (sum(after[:2]) - sum(before[:2]))


def compare(server, space, folder, query, rounds):
    """The two take turns. A search's CPU is a mean, as the system counts it in coarse steps."""
    greps, searches, cpu = [], [], 0
    grep(folder, query)
    for _ in range(rounds):
        greps.append(grep(folder, query))
        space.close()  # the server may have done so
        cpu -= server.cpu_seconds()
        for _ in range(_SEARCHES_FOR_A_GREP):
            began = time.perf_counter()
            space.search(query)
            searches.append(1000 * (time.perf_counter() - began))
        cpu += server.cpu_seconds()
    grep_ms, grep_cpu = map(median, zip(*greps, strict=True))
    return (median(searches), grep_ms), (max(1000 * cpu / len(searches), 0.1), grep_cpu)


def check(space, files, query):
    results, words = space.search(query)["results"], query.split()
    texts = [text.lower() for text in files.values()]
    wanted = sum(
        all(w in text and (not w.isascii() or w in _WORD.findall(text)) for w in words)
        for text in islice(texts, 500)
    )
    right = [each for each in results if all(w in files[each["path"]].lower() for w in words)]
    if right != results or len(results) < min(wanted, _LIMIT):
        raise Failed(f"the results for {query!r} are wrong")


def measure(texts, documents, rounds, folder, postgres=None):
    """Yields the lines of the report."""
    repeated = enumerate(islice(cycle(texts), documents))
    files = {f"{number // 100}/{number}.md": text for number, text in repeated}
    for path, text in files.items():
        (file := folder / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")
    with closing(Server(KINDS["postgres-1" if postgres else "coedit"], folder, postgres)) as server:
        server.start()
        with closing(Space(server)) as space:
            began = server.cpu_seconds()
            for start in range(0, documents, _FILES_IN_A_ZIP):
                space.add(islice(files.items(), start, start + _FILES_IN_A_ZIP))
            while space.search("")["indexing"]:
                pass
            size, took = sum(len(t.encode()) for t in files.values()), server.cpu_seconds() - began
            yield f"{documents:,} documents, {size / 1e6:.0f} MB: {took:.0f} s of CPU to take in\n"
            yield "| Query | Search | `grep -ri` | Ratio | CPU, search | CPU, `grep` | Ratio |"
            yield "|---|--:|--:|--:|--:|--:|--:|"
            for name, query in choose_queries(texts[:documents]).items():
                space.close()
                pairs = compare(server, space, folder / "files", query, rounds)
                check(space, files, query)
                cells = (f"{ours:.1f} ms | {its:.0f} ms | {its / ours:.0f}" for ours, its in pairs)
                yield f"| {name} (`{query}`) | {' | '.join(cells)} |"
        server.check_log()


@click.command()
@click.argument("markdown", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--documents", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--cut", type=click.IntRange(100), help="Keeps only so many characters of each file.")
@click.option("-r", "--rounds", type=click.IntRange(1), default=7, show_default=True)
@click.option("--postgres", is_flag=True, help="Starts a PostgreSQL, in place of SQLite.")
def main(markdown, documents, cut, rounds, postgres):
    """Fills a space and a folder with the files under MARKDOWN, repeated, and searches both."""
    texts = [file.read_text("utf-8", "replace")[:cut] for file in sorted(markdown.rglob("*.md"))]
    if not texts:
        raise click.UsageError(f"There is no .md file under {markdown}.")
    with ExitStack() as exits:
        folder = Path(exits.enter_context(TemporaryDirectory()))
        database = exits.enter_context(Postgres()) if postgres else None
        for line in measure(texts, documents, rounds, folder, database):
            click.echo(line)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its server is stopped
    main()
