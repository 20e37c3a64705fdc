"""Joining keystrokes changes how many updates there are, and nothing else."""

import random

import pytest
from pycrdt import Doc, Text

from coedit_engine.crdt.keystrokes import join_keystrokes


class Typist:
    def __init__(self, client):
        self.ydoc = Doc(client_id=client)
        self.text = self.ydoc.get("markdown", type=Text)
        self.sent = []
        self._listener = self.ydoc.observe(lambda event: self.sent.append(event.update))

    def type(self, at, keys):
        for offset, key in enumerate(keys):
            self.text.insert(at + offset, key)


def state_after(updates):
    reader = Typist(0)
    for update in updates:
        reader.ydoc.apply_update(update)
    return str(reader.text), reader.ydoc.get_update()


def test_a_run_ends_where_the_caret_moves_or_something_else_is_typed():
    typist = Typist(2**32 - 1)
    typist.type(0, "a" * 201)
    typist.type(5, "word")
    del typist.text[8]
    typist.type(8, "ky")
    typist.text.insert(10, "é")

    joined = list(join_keystrokes(typist.sent))

    assert [count for _, count in joined] == [1, 200, 4, 1, 2, 1]
    assert state_after(update for update, _ in joined) == state_after(typist.sent)


@pytest.mark.parametrize("seed", range(20))
def test_concurrent_typing_ends_the_same_joined_or_not(seed):
    dice = random.Random(seed)
    typists, lone, joined = [Typist(7), Typist(300), Typist(2**31)], [], []
    for _ in range(10):
        for typist in typists:
            typist.sent.clear()
            for _ in range(3):
                at = dice.choice([0, len(typist.text), dice.randint(0, len(typist.text))])
                typist.type(at, dice.choices("ab \n\0", k=dice.randint(1, 9)))
                if dice.random() < 0.3:
                    del typist.text[at]
            lone += typist.sent
            joined += join_keystrokes(typist.sent)
        for typist in typists:
            typist.ydoc.apply_update(state_after(lone)[1])

    assert len(joined) < len(lone) == sum(count for _, count in joined)
    text, state = state_after(update for update, _ in joined)
    assert (text, len(state)) == (str(typists[0].text), len(state_after(lone)[1]))


def test_a_key_with_any_byte_before_or_after_its_character_changed_is_left_alone():
    typist = Typist(1000)
    typist.type(0, "()")
    typist.type(1, "ab")
    first, second = typist.sent[2:]
    assert len(list(join_keystrokes([first, second]))) == 1
    for at in range(len(second)):
        other = second[:at] + bytes([second[at] ^ 0x80]) + second[at + 1 :]
        assert list(join_keystrokes([first, other])) == [(first, 1), (other, 1)]
    assert list(join_keystrokes([first, b""])) == [(first, 1), (b"", 1)]
