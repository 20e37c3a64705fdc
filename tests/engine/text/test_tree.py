import pytest

from coedit_engine.errors import InvalidRequest, PathTaken, TooLarge
from coedit_engine.text.tree import Names, check_path

UNSAFE = [
    *(
        "",
        "/a",
        "a/",
        "a//b",
        ".",
        "..",
        "a/../b",
        "a/.. /b",
        "a\\b",
        "C:x",
        "a/c:/b",
        "a\0",
        "a\n",
    ),
    *(
        ".git",
        "a/.GIT/b",
        ".git./b",
        "git~1/b",
        ".g\u200cit/b",
        ".git::$INDEX_ALLOCATION/b",
        "\ud800",
    ),
]


@pytest.mark.parametrize("path", UNSAFE, ids=ascii)
def test_a_path_that_could_leave_its_folder_or_reach_git_is_refused(path):
    with pytest.raises(InvalidRequest):
        check_path(path)


def test_other_odd_paths_are_kept_as_they_are():
    for path in (
        ".github/a.md",
        ".gitignore",
        "a..b",
        "Re: x?.md",
        "e\u0301",
        "a/" * 31 + "b",
        "é" * 127,
    ):
        assert check_path(path) == path


def test_each_limit_is_named():
    too_large = {
        "max_path_length": "abcd/" * 101,
        "max_path_depth": "a/" * 32 + "b",
        "max_name_bytes": "é" * 128,
    }
    for limit, path in too_large.items():
        with pytest.raises(TooLarge, match=limit):
            check_path(path)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("Café/a.md", "is taken"),
        ("Café/A.md", "only by case"),
        ("café/b.md", "only by case"),
        ("Cafe\u0301/b.md", "only by Unicode form"),
        ("Café", "is a folder"),
        ("Café/a.md/b.md", "is not a folder"),
    ],
)
def test_a_clash_says_what_it_is(path, words):
    names = Names(["Café/a.md"])
    with pytest.raises(PathTaken, match=words):
        names.take(path)
    names.take("Café/b.md")
