"""Any bytes are taken whole or refused by name. Refs and CriticMarkup are in `tests/engine`."""

import json
from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from coedit.http.bodies import parse_json
from coedit_collab.auth.credentials import Session, read_session, sign_session
from coedit_collab.clients.presence import Presence
from coedit_engine.crdt.anchors import find_character, resolve_position
from coedit_engine.crdt.document import Document, OtherRun
from coedit_engine.crdt.encoding import Malformed, read_bytes, read_uint, sized, uint, write_clocks
from coedit_engine.crdt.keystrokes import join_keystrokes
from coedit_engine.crdt.updates import parse_update
from coedit_engine.errors import Refusal
from coedit_engine.text.files import decode_file, encode_file
from coedit_engine.text.utf16 import utf16_length
from tests.engine.fuzz import fuzz, made_of

small = st.integers(0, 8)
clients = st.integers(1, 3)
numbers = small | st.sampled_from((127, 128, 2**31 - 1, 2**32, 2**52, 2**53, 2**56))


@st.composite
def damaged(draw, sound):
    """Usually as it is, or else with a few bytes replaced, dropped or added."""
    data = draw(sound)
    for _ in range(draw(st.sampled_from((0, 0, 0, 1, 2)))):
        at = draw(st.integers(0, len(data)))
        data = data[:at] + draw(st.binary(max_size=2)) + data[at + draw(st.integers(0, 2)) :]
    return data


@st.composite
def updates(draw, clocks):
    """Well formed, and built on ids that exist, but in places that no real client would choose."""
    clocks, sections = dict(clocks), []

    def some_id():
        client = draw(st.sampled_from(sorted(client for client in clocks if client < 4)))
        return client, draw(st.integers(0, clocks[client] - 1))

    for client in draw(st.lists(clients, unique=True, max_size=2)):
        first = clock = max(clocks.get(client, 0) - draw(st.sampled_from((0, 0, 0, 1, 3))), 0)
        items = []
        for text in draw(st.lists(made_of("a", "é", "😀", most=3), min_size=1, max_size=3)):
            sides = [side for side in (0x80, 0x40) if draw(st.booleans())]
            ids = b"".join(uint(number) for _ in sides for number in some_id())
            content = sized(text.encode()) if text else b"\x02"
            info = bytes([sum(sides) | (4 if text else 1)])
            items.append(info + (ids or b"\x01" + sized(b"markdown")) + content)
            clock += utf16_length(text) or 2
            clocks[client] = max(clocks.get(client, 0), clock)
        sections.append(uint(len(items)) + uint(client) + uint(first) + b"".join(items))
    deletes = {}
    for client, at in [some_id() for _ in range(draw(st.integers(0, 3)))]:
        deletes.setdefault(client, []).append(uint(at) + uint(draw(st.integers(1, 3))))
    ranges = [uint(client) + uint(len(each)) + b"".join(each) for client, each in deletes.items()]
    return b"".join([uint(len(sections)), *sections, uint(len(ranges)), *ranges])


def begun():
    document = Document.begin("run", "")
    first = b"\x01\x01\x01\x00\x04\x01" + sized(b"markdown") + sized("ab😀cd".encode()) + b"\x00"
    document.receive(parse_update(first), 100)
    document.take_update()
    return document


@fuzz
@given(st.data())
def test_an_update_changes_nothing_or_is_in_the_log(data):
    document = begun()
    log = [document.encode()]
    for _ in range(data.draw(st.integers(1, 4))):
        sent, before, taken = data.draw(damaged(updates(document.clocks))), document.text, False
        with suppress(Malformed, OtherRun, Refusal):
            taken = document.receive(parse_update(sent), 100)
        stored = document.take_update()
        assert taken or (stored, document.text) == (None, before)
        log += [stored] if stored else []
        assert len(document.root) == utf16_length(document.text)
    reloaded = Document("run")
    reloaded.replay(log)
    # Items whose two neighbours contradict each other have no one place, in Yjs either.
    assert (sorted(reloaded.text), reloaded.clocks) == (sorted(document.text), document.clocks)


def test_what_is_sound_is_taken():
    """The tests here let their input be refused, so they would all pass if everything were."""
    document, presence = begun(), Presence()
    assert document.text == "ab😀cd"
    assert document.receive(parse_update(key(0, (1, 5), (), "!")), 100)
    reloaded = Document("run")
    reloaded.replay([begun().encode(), document.take_update()])
    assert reloaded.text == "ab😀cd!"
    assert begun().is_changed_by(parse_update(document.encode(write_clocks(begun().clocks))))
    assert resolve_position(document, b"\x00\x01\x04\x00") == find_character(document, (1, 4)) == 4
    presence.receive("a", "link", said := b"\x01\x07\x01" + sized(b"{}"), 0)
    assert presence.take_changes()[0] == said
    assert parse_json(b'{"a": [1]}') == {"a": [1]}
    assert decode_file("é\r\n".encode("utf-16"), None)[0] == "é\n"


def key(clock, left, right, letter):
    ids = b"".join(map(uint, (*left, *right)))
    info = b"\xc4" if right else b"\x84"
    return b"\x01\x01\x02" + uint(clock) + info + ids + sized(letter.encode()) + b"\x00"


@fuzz
@given(st.data(), st.text("xyzé", min_size=2, max_size=6), st.booleans())
def test_joined_keys_do_what_they_do_one_by_one(data, word, at_the_end):
    first, right = ((1, 5), ()) if at_the_end else ((1, 0), (1, 1))
    keys = [key(n, (2, n - 1) if n else first, right, letter) for n, letter in enumerate(word)]
    sound, spoilt = list(keys), data.draw(st.integers(0, len(keys) - 1))
    keys[spoilt] = data.draw(damaged(st.just(keys[spoilt])) | st.sampled_from(keys))

    def outcome(counted_updates):
        document, taken = begun(), 0
        with suppress(Malformed, OtherRun, Refusal):
            for update, count in counted_updates:
                taken += count * document.receive(parse_update(update), 100)
        return document.text, document.clocks, taken

    typed = f"ab😀cd{word}" if at_the_end else f"a{word}b😀cd"
    assert outcome(join_keystrokes(sound))[::2] == (typed, len(word))
    assert outcome(join_keystrokes(keys)) == outcome((each, 1) for each in keys)


@fuzz
@given(damaged(st.lists(st.tuples(clients, numbers)).map(lambda ids: write_clocks(dict(ids)))))
def test_any_state_vector_gets_a_sound_update_or_is_refused(state_vector):
    try:
        missing = begun().encode(state_vector)
    except (Malformed, OtherRun):
        return
    assert not begun().is_changed_by(parse_update(missing))


@fuzz
@given(st.data(), clients | numbers, numbers, st.sampled_from((b"\x00", b"\x41")))
def test_any_anchor_is_inside_the_text_or_unknown(data, client, clock, side):
    document = begun()
    position = data.draw(damaged(st.just(b"\x00" + uint(client) + uint(clock) + side)))
    for offset in (resolve_position(document, position), find_character(document, (client, clock))):
        assert offset in (None, *range(7))


states = st.sampled_from((b"{}", b"null", b'{"a":[1]}', b"1", b"NaN", b"[" * 2000, b'{"a":"\xff"}'))
entries = st.builds(lambda c, k, state: uint(c) + uint(k) + sized(state), numbers, numbers, states)
presences = st.lists(entries, max_size=6).map(lambda each: uint(len(each)) + b"".join(each))


@fuzz
@given(st.lists(st.tuples(st.sampled_from("ab"), damaged(presences), small), max_size=8))
def test_only_presence_that_clients_can_read_is_relayed(messages):
    presence, now = Presence(), 0
    for owner, update, pause in messages:
        now += 5 * pause
        with suppress(Malformed):
            presence.receive(owner, "link", update, now)
        presence.expire(now) if pause % 2 else presence.leave("b", now)
        relayed = presence.take_changes()[0] or b"\x00"
        count, at = read_uint(relayed, 0)
        for _ in range(count):
            client, at = read_uint(relayed, at)
            clock, at = read_uint(relayed, at)
            state, at = read_bytes(relayed, at)
            assert max(client, clock) < 2**53 and isinstance(json.loads(state), dict | None)
        assert at == len(relayed) and presence.everyone()[0] <= 8


@fuzz
@given(damaged(made_of('{"a":', "[", "]", "}", '"\\ud800"', "1e999", "9" * 5000).map(str.encode)))
def test_any_body_is_an_object_or_is_refused(raw):
    with suppress(Refusal):
        assert isinstance(parse_json(raw), dict)


@fuzz
@given(
    st.data(),
    made_of("a", "é", "😀", "\r", "\n", "\r\n", "\ufeff"),
    st.sampled_from(("utf-8", "utf-16", "utf-16-be", "cp1252", "iso2022_jp")),
    st.booleans(),
)
def test_any_file_comes_back_byte_for_byte_or_is_refused(data, text, charset, declared):
    file = data.draw(damaged(st.just(text.encode(charset, "replace"))))
    with suppress(Refusal):
        assert encode_file(*decode_file(file, charset if declared else None)) == file


SESSION = Session("slug", "link", "run", 1, 2**40, "é")
SIGNED = sign_session("key", SESSION)
BODY, SIGNATURE = SIGNED.rsplit(".", 1)
LATER = sign_session("other key", SESSION._replace(epoch=2)).rsplit(".", 1)[0]


@fuzz
@given(
    st.text()
    | made_of(BODY, LATER, SIGNATURE, "s.", ".", "e30", "=", "é", "\ud800", "0" * 40, most=4)
    | damaged(st.just(SIGNED.encode())).map(lambda token: token.decode("latin-1"))
)
@example(SIGNED)
@example(f"{BODY}.")
@example(f"{LATER}.{SIGNATURE}")
def test_no_made_up_token_is_a_session(token):
    assert read_session("key", token) == (SESSION if token == SIGNED else None)
    assert read_session("a third key", token) is None
