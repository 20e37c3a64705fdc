from pathlib import Path

import pytest

from coedit_engine.following import matching
from coedit_engine.following.keys import KeyFilter
from coedit_engine.following.tracker import Tracker
from tests.tools.following.editing import Editing
from tests.tools.following.oracle import Wrong

# Parts of the manual as it once read. They stay so, since any edit changes what each seed does.
SAMPLES = [Path(__file__).with_name("sample.txt")]
STEPS = 40
MISSED = ("attached to its returned words",)
JUMPED = ("never on text that was there all along", "never on a lookalike")


async def test_marks_follow_their_words_through_random_edits(server):
    assert sum([await Editing(server, seed, SAMPLES).run(STEPS) for seed in range(4)]) > 20


def _any_place(text, trace, places, count_new):
    return places[0] if places else None


@pytest.mark.parametrize(
    ("planted", "broken"),
    [
        pytest.param((matching, "elsewhere", lambda *_: None), MISSED, id="no moves"),
        pytest.param((Tracker, "follow_copies", lambda *_: ()), MISSED, id="no paste first"),
        pytest.param((KeyFilter, "completing", lambda *_: ()), MISSED, id="no short undo"),
        pytest.param((matching, "elsewhere", _any_place), JUMPED, id="any text will do"),
        pytest.param((matching, "with_twins", lambda _, trace, *__: trace), JUMPED, id="no twins"),
    ],
)
async def test_a_planted_fault_is_caught(server, monkeypatch, planted, broken):
    monkeypatch.setattr(*planted)
    for seed in range(30):
        try:
            await Editing(server, seed, SAMPLES).run(STEPS)
        except Wrong as wrong:
            if wrong.promise in broken:
                return
    pytest.fail("No seed caught it.")
