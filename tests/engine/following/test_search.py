import random
import re

import pytest

from coedit_engine.following.search import MOST_PLACES, PASSES, find_all


@pytest.mark.parametrize("count", [10, 3 * PASSES])
def test_it_finds_what_a_plain_search_does(count):
    rng = random.Random(count)
    text = "".join(rng.choices("ab😀", k=9000)) + "a" * 700
    starts = rng.choices(range(0, len(text), 97), k=count)
    strings = [text[at : at + rng.choice((2, 8, 9, 12, 256, 300))] for at in starts]
    strings += ["a" * 8, "a" * 300 + "c"]
    steps = find_all(text, strings)
    with pytest.raises(StopIteration) as done:
        while True:
            next(steps)
    assert done.value.value == {
        string: [match.start() for match in re.finditer(f"(?={string})", text)][:MOST_PLACES]
        for string in strings
    }
