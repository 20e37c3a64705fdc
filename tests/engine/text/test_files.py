import pytest
from hypothesis import given
from hypothesis import strategies as st

from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import FileFormat, adopt_text, decode_file, encode_file
from tests.engine.fuzz import fuzz, markdown

TEXT = "# Café\n\n\tText\n"
CRLF = TEXT.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("data", "declared", "served"),
    [
        (TEXT.encode(), None, "utf-8"),
        (CRLF.encode("utf-8-sig"), "latin1", "utf-8"),
        (TEXT.replace("\n", "\r").encode(), None, "utf-8"),
        (("\ufeff" + CRLF).encode("utf-16le"), None, "utf-16"),
        (("\ufeff" + TEXT).encode("utf-16be"), "utf-16", "utf-16"),
        (TEXT.encode("utf-16be"), "UTF-16BE", "utf-16be"),
        (CRLF.encode("cp1252"), "Windows-1252", "windows-1252"),
    ],
)
def test_a_file_reads_as_the_clean_one_and_comes_back_as_it_was(data, declared, served):
    text, found = decode_file(data, declared)
    assert (text, found.charset) == (TEXT, served)
    assert encode_file(text, FileFormat.from_json(found.to_json())) == data


@pytest.mark.parametrize(
    ("data", "declared", "cause"),
    [
        (b"ok\ncaf\xe9", None, "not UTF-8: line 2"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "binary"),
        (TEXT.encode("utf-16le"), None, "UTF-16 without"),
        (TEXT.encode("utf-32"), None, "UTF-32"),
        (b"\xff\xfea", None, "not UTF-16"),
        (b"text", "punycode", "not supported"),
        (b"text", "no\0such", "not supported"),
        (b"\x87\x90", "cp932", "byte for byte"),
    ],
)
def test_a_file_that_is_not_text_is_refused_with_the_cause(data, declared, cause):
    with pytest.raises(InvalidRequest, match=cause):
        decode_file(data, declared)


@pytest.mark.parametrize(("text", "cause"), [("a\0", "NUL"), ("a\ud83d", "surrogate")])
def test_a_string_that_cannot_be_stored_is_refused(text, cause):
    with pytest.raises(InvalidRequest, match=cause):
        adopt_text(text)


def test_text_that_outgrows_a_legacy_charset_turns_the_file_to_utf8():
    _, found = decode_file(CRLF.encode("cp1252"), "windows-1252")
    assert encode_file("é😀\n", found) == "é😀\r\n".encode()
    assert (found.fitting("é😀").charset, found.fitting("é").charset) == ("utf-8", "windows-1252")


@fuzz
@given(
    st.binary() | markdown.map(str.encode) | markdown.map(lambda text: text.encode("utf-16")),
    st.sampled_from([None, None, "utf-16", "latin1", "shift_jis", "iso-2022-jp"]),
)
def test_any_bytes_come_back_or_are_refused(data, declared):
    try:
        decoded = decode_file(data, declared)
    except InvalidRequest:
        return
    assert encode_file(*decoded) == data
