"""Editing sessions in the format of github.com/josephg/editing-traces.

The recorded ones are theirs (CC BY 4.0): Joseph Gentle collected them, and Vadim Dalecky
recorded `json-crdt-patch`. They are not in this repository.
"""

import gzip
import json
import os
from pathlib import Path
from random import Random

from tests.support.paths import ROOT

RECORDED = Path(os.environ.get("EDITING_TRACES", ROOT.parent / "shared" / "traces"))


def generate_trace(file, transactions, writers=1):
    """Two writers each keep to their side of a `|`, so the ending is known without a CRDT."""
    random = Random(transactions)
    sides = ["", ""]
    history = [[(0, 0)], [(0, 0)]]  # for each writer: its transactions, and its side's length
    heard = [0, 0]
    txns = [{"agent": 0, "parents": [], "patches": [[0, 0, "|"]]}]
    while len(txns) < transactions:
        agent = random.randrange(writers)
        own, other = history[agent], history[1 - agent]
        if random.random() < 0.1:
            heard[agent] = len(other) - 1
        parent, left_length = other[heard[agent]]
        side = sides[agent]
        at = len(side) if random.random() < 0.8 else random.randint(0, len(side))
        deleted = min(random.choice([0, 0, 1, 4]), len(side) - at)
        inserted = "" if deleted else "".join(random.choices("abc é語\n", k=random.randint(1, 3)))
        sides[agent] = side[:at] + inserted + side[at + deleted :]
        patch = [at + (left_length + 1 if agent else 0), deleted, inserted]
        txns.append({"agent": agent, "parents": [own[-1][0], parent], "patches": [patch]})
        own.append((len(txns) - 1, len(sides[agent])))
    file.write_bytes(
        gzip.compress(json.dumps({"txns": txns, "endContent": "|".join(sides)}).encode())
    )
    return file
