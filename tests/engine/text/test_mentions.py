import pytest

from coedit_engine.text.mentions import mentions


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("@ann, and (@Bo).", "ann bo"),
        ("Ask @ann.lee. Or @bo-2's team", "ann.lee bo-2"),
        ("**@ann** _@bo_ 请@cy看", "ann bo cy"),
        ("ann@example.org @bo@example.org \\@cy @scope/package @josé @ @-x", ""),
        ("https://example.org/?by=@ann @bo", "bo"),
        ("`@ann` ``a ` @ann`` @bo", "bo"),
        ("```py\n@ann\n```\n@bo\n~~~\n@cy", "bo"),
        ("```@ann``` @bo", "bo"),
        ("A lone ` and @ann\n\nthen `", "ann"),
    ],
)
def test_which_handles_are_named(text, named):
    assert mentions(text) == set(named.split())
