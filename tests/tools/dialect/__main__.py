"""Holds the export to cmark-gfm, and the editor, the engine and the export to each other.

    python -m tests.tools.dialect spec.txt docs/

A `.txt` file is read as a list of examples in the form of CommonMark's spec, and a folder for its
markdown files. It prints each difference, and exits with 1 if there is one.
"""

import argparse
import re
import sys
from pathlib import Path

from tests.tools.dialect import paper
from tests.tools.dialect.github import difference, without_additions
from tests.tools.dialect.readers import disagreements, editor

_EXAMPLE = re.compile(r"^`{32} example[^\n]*\n(.*?)^\.\n.*?^`{32}$", re.MULTILINE | re.DOTALL)


def texts_in(path):
    if path.suffix == ".txt":
        examples = _EXAMPLE.findall(path.read_text("utf-8"))
        return {f"example {n}": text.replace("→", "\t") for n, text in enumerate(examples, 1)}
    files = sorted(path.rglob("*.md")) if path.is_dir() else [path]
    return {str(file): file.read_bytes().decode() for file in files}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", type=Path)
    failed = False
    for path in parser.parse_args().paths:
        texts = texts_in(path)
        added = unlike = apart = misprinted = 0
        for (name, text), drawn in zip(texts.items(), editor(list(texts.values())), strict=True):
            shown = f"{name} {text!r}" if len(text) < 120 else name
            if difference(text):
                found = difference(without_additions(text))
                added, unlike = added + (not found), unlike + bool(found)
                if found:
                    print(f"cmark-gfm: {shown}\n    {found}")
            if faults := disagreements(text, drawn):
                apart += 1
                print(f"readers: {shown}\n    {faults[0]}")
            if fault := paper.difference(text, drawn):
                misprinted += 1
                print(f"print: {shown}\n    {fault}")
        total = len(texts)
        print(
            f"{path}: {total} texts. {total - unlike - added} are as cmark-gfm has them, and "
            f"{added} more but for the dialect's additions. The readers agree on {total - apart}. "
            f"Print is as the export for {total - misprinted}."
        )
        failed |= bool(unlike or apart or misprinted)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
