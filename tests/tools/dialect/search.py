"""Looks for short random texts whose blocks or headings the three readers see differently.

    python -m tests.tools.dialect.search --texts 50000

It prints each that it finds, cut down to the lines that matter, and exits with 1 if there is one.
"""

import argparse
import random
import re
import sys

from tests.tools.dialect import readers

MARGINS = [*[""] * 14, " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "1. ", "2. ", "  - "]
LINES = [
    *("", "", "", "a", "a", "a", "# b", "## b #", "#", "===", "---", "-", "=", "***", "- c", "* "),
    *("2. c", "1.", "```", "~~~", "<div>", "</div>", "<b>", "<!--", "-->", "<pre>", "</pre>"),
    *("[d]: u", "[d]: u", "[e]:", "'t'", "[f]: u 't", "t'", "[^n]: g", "[^n]:", "|h|", "|-|"),
    *("h|i", "-|-", "$$", "$$ j", ":::tip", ":::", "!!! note", "[!NOTE]", "+++", "k: l", "[ ] m"),
]
ENDS = [*["\n"] * 10, "\r\n", "\r", " \n"]


def random_text(chance):
    count = chance.randint(2, 6)
    return [
        chance.choice(MARGINS) + chance.choice(LINES) + chance.choice(ENDS) for _ in range(count)
    ]


def difference(text, drawn):
    """In the type and first line of the top-level blocks, or in the headings among them."""
    editor, engine = ([b[:2] for b in each] for each in (drawn.blocks, readers.engine(text)))
    if editor != engine:
        return f"the editor has {editor}, and the engine {engine}"
    exported = {item[0] for item in readers.Page(readers.export(text)).body}
    if missing := {kind for kind, _ in editor if re.fullmatch(r"h\d", kind)} - exported:
        return f"the export has no {missing}"
    return None


def differences(cases):
    texts = ["".join(lines) for lines in cases]
    return list(map(difference, texts, readers.editor(texts)))


def search(seed, count):
    """Each text that differs, with its difference."""
    chance = random.Random(seed)
    cases = [random_text(chance) for _ in range(count)]
    found = {tuple(c): d for c, d in zip(cases, differences(cases), strict=True) if d}
    done = {}
    while found:
        shorter = [(case, case[:n] + case[n + 1 :]) for case in found for n in range(len(case))]
        tried = zip(shorter, differences([less for _, less in shorter]), strict=True)
        still = {case: (less, said) for (case, less), said in tried if said}
        done |= {"".join(case): said for case, said in found.items() if case not in still}
        found = dict(still.values())
    return done


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--texts", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    found = search(given.seed, given.texts)
    for text in sorted(found, key=len):
        print(f"{text!r}: {found[text]}")
    print(f"{len(found)} differences in {given.texts} texts.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
