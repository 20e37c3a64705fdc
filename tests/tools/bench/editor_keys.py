"""How soon a key paints in a large review, and what the first load weighs.

Run it with `python -m tests.tools.bench.editor_keys`. It fails when a target is missed.
"""

import asyncio
import base64
import os
import random
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from playwright.async_api import expect

from tests.support.browser import chromium, open_tab
from tests.support.documents import ok
from tests.support.server import ServerProcess

CHARACTERS, MARKS = 1_000_000, 500
MEDIAN_MS, P99_MS, SCRIPT_BYTES = 16, 50, 400_000
LONG_LINE_SLACK = 2  # some 20,000 characters of such a line are laid out for each key
KEYS_PER_SECOND = 10
SENTENCE = "the team ships every change once a signal is back and we keep both of them café"
WORDS = SENTENCE.split()

# Where the caret is, as a share of the way through the marks; the mode; whether it is in a comment.
PLACES = {
    "Editing, at the top": (0, "Editing", False),
    "Editing, in a commented passage": (0.5, "Editing", True),
    "Suggesting, at the end": (0.998, "Suggesting", False),
}

# A task posted from a frame's callback runs once that frame is laid out and painted.
STOPWATCH = """() => {
    window.paints = [];
    addEventListener("keydown", ({ timeStamp }) => addEventListener("beforeinput", () => {
        requestAnimationFrame(() => scheduler.postTask(
            () => paints.push(performance.now() - timeStamp), { priority: "user-blocking" }));
    }, { once: true }), true);
}"""

SCRIPTS = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => new URL(name).pathname.endsWith(".js"))
    .reduce(([sent, full], file) => [sent + file.encodedBodySize, full + file.decodedBodySize],
        [0, 0])"""


def large_document():
    """Sections of prose, lists, tables and code, each with one passage to be marked."""
    chance = random.Random(1)

    def words(count):
        return " ".join(chance.choices(WORDS, k=count))

    text = "[guide]: https://example.org/guide\n\n"
    for n in range(MARKS):
        text += (
            f"## Section {n}\n\nOpening {n}: {words(20)} **{words(2)}** and `{words(1)}`, see "
            f"the [guide]. Marked passage {n} ends here. [{words(2)}](https://example.org/{n}).\n\n"
            f"- {words(8)}\n  - *{words(3)}*\n- [ ] {words(6)}\n\n"
            f"| Name | Note |\n|---|---|\n| {words(1)} | {words(5)} |\n\n"
            f"```python\nprint({n}, '{words(3)}')\n```\n\n"
        )
        while len(text) < CHARACTERS * (n + 1) // MARKS:
            text += f"{words(50)}.\n\n"
    return text


async def large_review(server):
    doc = await server.create(large_document())
    comment = {"type": "comment.add", "text": "Is this still true?"}
    suggestion = {"type": "suggestion.add", "kind": "replace", "content": "Other words"}
    operations = [
        {"quote": f"Marked passage {n} ends", **(suggestion if n % 2 else comment)}
        for n in range(MARKS)
    ]
    agent = await doc.link("commenter", kind="agent", name="reviewer")
    ok(await agent.post("ops", {"operations": operations}, {"Prefer": "return=minimal"}))
    return doc


def long_lines():
    """Texts of one line of about 1 MB. Each has a `HERE` to type at."""
    chance = random.Random(1)

    def prose():
        ending = "**bold** and `code`, [a link](https://example.org/a)."
        return " ".join(f"{' '.join(chance.choices(WORDS, k=40))} {ending}" for _ in range(2000))

    def chinese():
        letters = "我们的团队每次发布都会检查信号然后保留两者"
        return "".join(f"{''.join(chance.choices(letters, k=20))}。" for _ in range(8000))

    rows = ",".join(f'{{"id":{n},"user_name":"ann","tags":["a","b"]}}' for n in range(11_000))
    data = base64.b64encode(chance.randbytes(750_000)).decode()
    return {
        "prose": f"{prose()} HERE {prose()}",
        "JSON": f'[{rows},"HERE",{rows}]',
        "an image's data": f"See ![a](data:image/png;base64,{data}) and HERE",
        "Chinese": f"{chinese()}HERE{chinese()}",
    }


async def type_at(tab, place, keys):
    share, mode, commented = place
    section = int(share * MARKS)
    await tab.switch_to(mode)
    await tab.select(f"Marked passage {section} " if commented else f"Opening {section}:", "end")
    return await time_keys(tab, keys, section)


async def time_keys(tab, keys, seed):
    """Each key's time to paint, and the main thread's mean CPU time for one, in milliseconds."""
    await tab.type(" ")
    await tab.saved()
    devtools = await tab.page.context.new_cdp_session(tab.page)
    await devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    async def cpu_seconds():
        metrics = (await devtools.send("Performance.getMetrics"))["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    chance = random.Random(seed)
    typed = " ".join(chance.choices(WORDS[:-1], k=keys))[:keys]
    await tab.page.evaluate("paints = []")
    before = await cpu_seconds()
    for key in typed:
        # Uneven gaps, so that keys fall anywhere between two frames.
        pause = asyncio.sleep(chance.uniform(0.5, 1.5) / KEYS_PER_SECOND)
        await asyncio.gather(tab.type(key), pause)
    cpu_ms = (await cpu_seconds() - before) * 1000 / keys
    await tab.saved()
    paints = await tab.page.evaluate("paints")
    assert typed in await tab.text() and len(paints) == keys
    return paints, cpu_ms


def report(name, paints, cpu_ms, slack=1):
    """Prints a row, and returns whether it meets its target."""
    median = statistics.median(paints)
    p99 = statistics.quantiles(paints, n=100, method="inclusive")[-1]
    click.echo(f"| {name} | {median:.1f} ms | {p99:.1f} ms | {cpu_ms:.1f} ms |")
    return median <= MEDIAN_MS * slack and p99 <= P99_MS * slack


async def measure(server, keys):
    """Prints the figures, and returns the names of those that miss their target."""
    doc = await large_review(server)
    missed = []
    async with chromium() as browser:
        click.echo(
            f"Chromium {browser.version}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
        )
        tab = await (await open_tab(browser, doc.url)).saved()
        await expect(tab.page.locator(".tally").first).to_have_text("250 suggestions, 250 comments")
        sent, full = await tab.page.evaluate(SCRIPTS)
        click.echo(f"First load: {sent / 1000:.0f} KB of script, {full / 1000:.0f} KB unpacked\n")
        if sent >= SCRIPT_BYTES:
            missed.append("First load")
        await tab.page.evaluate(STOPWATCH)
        click.echo("| Key to paint | Median | 99th percentile | CPU per key |\n|---|--:|--:|--:|")
        for name, place in PLACES.items():
            if not report(name, *await type_at(tab, place, keys)):
                missed.append(name)
        for kind, text in long_lines().items():
            assert not tab.errors, tab.errors
            await tab.page.context.close()
            tab = await (await open_tab(browser, (await server.create(text)).url)).saved()
            await tab.page.evaluate(STOPWATCH)
            await tab.select("HERE", "end")
            name = f"One line of {kind}"
            if not report(name, *await time_keys(tab, keys, 0), slack=LONG_LINE_SLACK):
                missed.append(name)
        assert not tab.errors, tab.errors
    return missed


@click.command(help=__doc__.partition("\n")[0])
@click.option("--keys", type=click.IntRange(2), default=300, help="Typed at each place.")
def main(keys):
    with TemporaryDirectory() as folder, ServerProcess(Path(folder) / "data") as server:
        missed = asyncio.run(measure(server, keys))
    if missed:
        raise click.ClickException(f"Over its target: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
