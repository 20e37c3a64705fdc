"""Only plain text that fits the document gets past the parser."""

import pytest
from pycrdt import Array, Doc, Map, Text

from coedit_engine.crdt.document import Document, OtherRun
from coedit_engine.crdt.encoding import Malformed, sized, uint
from coedit_engine.crdt.updates import parse_update
from coedit_engine.errors import TooLarge

PLENTY = 10**6


def item(text, left=None, right=None):
    ids = b"".join(uint(number) for origin in (left, right) if origin for number in origin)
    info = 4 | (0x80 if left else 0) | (0x40 if right else 0)
    return bytes([info]) + (ids or b"\x01" + sized(b"markdown")) + sized(text.encode())


def update(*sections, deletes=()):
    """A section is a client, its first clock, and its items."""
    structs = (uint(len(items)) + uint(c) + uint(k) + b"".join(items) for c, k, *items in sections)
    ranges = (uint(client) + b"\x01" + uint(k) + uint(length) for client, k, length in deletes)
    return uint(len(sections)) + b"".join(structs) + uint(len(deletes)) + b"".join(ranges)


def holding(text):
    document = Document.begin("run", "")
    assert document.receive(parse_update(update((1, 0, item(text)))), PLENTY)
    document.take_update()
    return document


def written(change):
    ydoc = Doc()
    change(ydoc, ydoc.get("markdown", type=Text))
    return ydoc.get_update()


@pytest.mark.parametrize(
    "change",
    [
        lambda ydoc, text: ydoc.get("other", type=Text).insert(0, "a"),
        lambda ydoc, text: ydoc.get("map", type=Map).update({"key": "value"}),
        lambda ydoc, text: ydoc.get("list", type=Array).append([[["deep"]]]),
        lambda ydoc, text: text.insert(0, "a", {"bold": True}),
        lambda ydoc, text: text.insert_embed(0, {"image": "a"}),
    ],
)
def test_anything_but_plain_text_is_malformed(change):
    assert parse_update(written(lambda ydoc, text: text.insert(0, "a"))).sections
    with pytest.raises(Malformed, match="other than"):
        parse_update(written(change))


def test_every_truncation_and_any_trailing_byte_is_malformed():
    whole = update((1, 0, item("é"), item("b", left=(1, 0))), deletes=[(1, 0, 1)])
    assert parse_update(whole).sections == {1: (0, 2, 3)}
    for data in [*(whole[:end] for end in range(len(whole))), whole + b"\x00"]:
        with pytest.raises(Malformed):
            parse_update(data)


def test_a_client_with_no_items_is_malformed_since_pycrdt_would_panic():
    with pytest.raises(Malformed, match="no items"):
        parse_update(update((1, 0)))


def test_a_client_has_one_list_of_deletions():
    assert parse_update(update(deletes=[(1, 0, 1), (2, 0, 1)]))
    with pytest.raises(Malformed, match="repeated"):
        parse_update(update(deletes=[(1, 0, 1), (1, 2, 1)]))


def test_an_update_of_too_many_pieces_names_the_limit():
    data = update((1, 0, item("a"), item("b"), item("c")))
    assert parse_update(data, max_items=3)
    with pytest.raises(TooLarge, match="max_update_items"):
        parse_update(data, max_items=2)


@pytest.mark.parametrize(
    ("sections", "deletes", "text"),
    [
        ([(1, 2, item("c", left=(1, 1)))], [], "abc"),
        ([(1, 3, item("c", left=(1, 1)))], [], None),
        ([(2, 0, item("c", left=(1, 2)))], [], None),
        ([(2, 0, item("c", right=(9, 0)))], [], None),
        ([], [(1, 1, 1)], "a"),
        ([], [(1, 1, 2)], None),
        ([(3, 0, item("d", left=(2, 0))), (2, 0, item("c", left=(1, 1)))], [(3, 0, 1)], "abc"),
        ([(3, 0, item("c", (1, 1)), item("e", (2, 0))), (2, 0, item("d", (3, 0)))], [], "abcde"),
        ([(3, 0, item("c", left=(2, 0))), (2, 0, item("d", left=(3, 0)))], [], None),
    ],
)
def test_an_update_is_taken_whole_or_not_at_all(sections, deletes, text):
    document = holding("ab")
    taken = document.receive(parse_update(update(*sections, deletes=deletes)), PLENTY)
    assert (taken, document.text) == (text is not None, text or "ab")
    assert (document.take_update() is not None) == taken


@pytest.mark.parametrize(
    ("split", "text"),
    [
        (update((2, 0, item("X", left=(1, 1), right=(1, 2)))), "a\ufffdX\ufffdb"),
        (update(deletes=[(1, 2, 1)]), "a\ufffdb"),
        (update(deletes=[(1, 0, 2)]), "\ufffdb"),
        (update(deletes=[(1, 1, 2)]), "ab"),
        (update((2, 0, item("X", left=(1, 2), right=(1, 3)))), "a😀Xb"),
    ],
)
def test_a_split_emoji_reads_as_in_yjs_live_and_from_the_log(split, text):
    document = holding("a😀b")
    before = document.encode()
    assert document.receive(parse_update(split), PLENTY)
    reloaded = Document("run")
    reloaded.replay([before, document.take_update()])
    assert document.text == reloaded.text == text


@pytest.mark.parametrize("section", [(1, 2, item("x")), (1, 3, item("x", left=(1, 1)))])
def test_ids_that_are_sent_again_split_no_emoji(section):
    document = holding("a😀b")
    assert document.receive(parse_update(update(section)), PLENTY)
    assert (document.text, document.take_update()) == ("a😀b", None)


def test_state_of_another_run_is_recognised_even_when_its_text_is_empty():
    ours, theirs = Document.begin("run", ""), Document.begin("earlier", "")
    assert ours.encode(Document.begin("run", "").state_vector())
    with pytest.raises(OtherRun):
        ours.encode(theirs.state_vector())
    with pytest.raises(OtherRun):
        ours.receive(parse_update(theirs.encode()), PLENTY)


def test_a_client_cannot_write_under_the_id_of_the_server():
    document = holding("ab")
    with pytest.raises(Malformed, match="server's client id"):
        document.receive(parse_update(update((document.client, 0, item("x")))), PLENTY)
