"""Adds a word to each sentence as it is shown, and edits each table row, in real files.

    python -m tests.tools.rewording docs/ some/repository

It prints each suggestion that changed more than it said, and exits with 1 if there is one.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random

from tests.tools.rewording.trials import try_sentences, try_tables


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path, help="markdown files, or folders of them")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    failed = False
    for path in options.paths:
        tally = Counter()
        files = sorted(path.rglob("*.md")) if path.is_dir() else [path]
        for file in files:
            text, random = file.read_bytes().decode(), Random(options.seed)
            for trial in (try_sentences, try_tables):
                for fault in trial(text, random, tally):
                    tally["faults"] += 1
                    print(f"{file}: {fault}")
        print(
            f"{path}: {len(files)} files and {tally['faults']} faults. {tally['sentences']} "
            f"sentences, of which {tally['loose']} differ from their source; {tally['repeated']} "
            f"repeated ones were left out. {tally['in tables']} suggestions in tables were "
            f"accepted, and {tally['refused']} refused."
        )
        failed |= bool(tally["faults"])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
