import pytest

from coedit_engine.text.mentions import meant, mentions


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@ann, and (@Bo).", "ann bo"),
        ("Ask @ann.lee. Or @bo-2's team", "ann.lee bo-2"),
        ("**@ann** _@bo_ 请@cy看", "ann bo cy"),
        ("ann@example.org @bo@example.org \\@cy @scope/package @josé @ @-x", ""),
        ("@ann/@bo/@cy, or @di /@ed", "ann bo cy di ed"),
        ("@ann example.org/@bo/@cy node_modules/@types @scope/a/@di", "ann"),
        ("https://example.org/?by=@ann @bo", "bo"),
        ("`@ann` ``a ` @ann`` @bo", "bo"),
        ("```py\n@ann\n```\n@bo\n~~~\n@cy", "bo"),
        ("```@ann``` @bo", "bo"),
        ("A lone ` and @ann\n\nthen `", "ann"),
    ],
)
def test_which_handles_are_named(text, named):
    assert mentions(text) == set(named.split())


@pytest.mark.parametrize(
    ("written", "handle"),
    [("bo...well", "bo"), ("bo--x", "bo--x"), ("bo--x--y", "bo--x"), ("bo.lee", "bo.lee")],
)
def test_a_pause_ends_a_handle_unless_it_is_part_of_one(written, handle):
    assert meant(written, {"bo", "bo--x"}) == handle
