import random

import pytest

from coedit_engine.links.finding import references
from coedit_engine.links.mending import Move, name_in, names_for, target_of
from coedit_engine.links.resolving import Paths
from coedit_engine.text.spans import apply_edits

PATHS = ["README.md", "docs/a.md", "docs/b.md", "docs/api/index.md", "docs/x.png", "notes/Idea.md"]


def written(text):
    return [text[each.start : each.end] for each in references(text)]


def mended(text, old, new, source="docs/a.md"):
    return apply_edits(text, [mend.edit for mend in Move(PATHS, old, new).mends(source, text)])


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('é😀 [x](a.md#top "t") ![](<b c.png>)', ["a.md#top", "b c.png"]),
        ("[![alt](i.png)](a(1).md) [`](no.md)`](yes.md)", ["i.png", "a(1).md", "yes.md"]),
        ("> [x](\n> a.md\n> )", ["a.md"]),
        ("é [x][l]\r\n\r\n[l]:\r\n  <a b.md> 't'\r\n[m\\]]: c.md\r\n", ["a b.md", "c.md"]),
        (
            "<a href='a.md'>x</a> <img src=b.png srcset=\"c.png 2x, d.png\">",
            ["a.md", "b.png", "c.png", "d.png"],
        ),
        ("[[A]] ![[ b.png |30]] [[R&D#Top|label]] [[_x_]]", ["A", "b.png", "R&D#Top", "_x_"]),
        ("| a |\n|---|\n| [[A\\|label]] |", ["A"]),
        ("[[A]]\n\n[A]: a.md", ["A", "a.md"]),
        ('---\nup: "[[A]]"\nlist: [[1, 2]]\n---\n', ["A"]),
        ("\ufeff[x](a.md)", ["a.md"]),
        ("`[x](a.md) [[A]]` $[[A]]$ <!-- [[A]] <a href=a.md> --> \\[[A]] \\[x](a.md)", []),
        ("```\n[x](a.md)\n\n[l]: a.md\n[[A]]\n```\n\n    [x](a.md) [[A]]", []),
        ("```\n" + "code\n\n" * 5000 + "[x](no.md)\n```\n[x](yes.md)", ["yes.md"]),
        ("[x](https://a.b/c.md) [x](#top) [x]() [[#Top]] <a@b.co>\n\n[^1]: note.md", []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_links_are_found_where_they_are_written_and_never_in_code(text, found):
    assert written(text) == found


@pytest.mark.parametrize(
    ("before", "old", "new", "after"),
    [
        ('[x](b.md#top "t")', "docs/b.md", "c.md", '[x](../c.md#top "t")'),
        ("[x](./b) [x](/docs/b.md)", "docs/b.md", "docs/c.md", "[x](./c) [x](/docs/c.md)"),
        ("[x](api/) [x](api)", "docs/api", "ref", "[x](../ref/) [x](../ref)"),
        ("[x](../notes/) [x](/notes)", "notes", "docs/n", "[x](n/) [x](/docs/n)"),
        ("[x](../notes/)", "notes/Idea.md", "Idea.md", None),
        ("[x](api/)", "docs/api/index.md", "docs/ref.md", "[x](ref.md)"),
        (
            "[x](b.md) [x](<b.md>)",
            "docs/b.md",
            "docs/é (1).md",
            "[x](é%20%281%29.md) [x](<é (1).md>)",
        ),
        ("[l]: b.md?x", "docs/b.md", "docs/c#:.md", "[l]: c%23%3A.md?x"),
        ("<img src='x.png'>", "docs/x.png", "docs/it's.png", "<img src='it%27s.png'>"),
        ("[x](b.md) [x](B.MD) [[b]]", "docs/b.md", "docs/B.md", "[x](B.md) [x](B.MD) [[b]]"),
        ("[[b#Top|x]] [[b.md]]", "docs/b.md", "notes/c.md", "[[c#Top|x]] [[c.md]]"),
        ("[[b]] [[docs/b]] [[./b]]", "docs/b.md", "x/y/b.md", "[[b]] [[x/y/b]] [[../x/y/b]]"),
        ("![[x.png|30]]", "docs/x.png", "y.png", "![[y.png|30]]"),
        # A namesake moves nearer than the document that the link meant.
        ("[[Idea]]", "docs/b.md", "docs/Idea.md", "[[notes/Idea]]"),
        # The text's own document moves.
        ("[x](b.md) [x](..) [x](a.md)", "docs/a.md", "c.md", "[x](docs/b.md) [x](.) [x](c.md)"),
        ("[x](b.md) [x](../README.md)", "docs", "x/docs", "[x](b.md) [x](../../README.md)"),
        ("[x](../src/m.py) [x](a.com/b)", "docs/a.md", "a.md", "[x](src/m.py) [x](a.com/b)"),
        ("[x](.ci/a.yml) [x](.env)", "docs/a.md", "a.md", "[x](docs/.ci/a.yml) [x](docs/.env)"),
        (
            "[x](src) [x](src#a) [x](a.io)",
            "docs/a.md",
            "a.md",
            "[x](docs/src) [x](docs/src#a) [x](a.io)",
        ),
        ("[x](gone.md) [[Gone]] `[x](b.md)`", "docs/b.md", "c.md", None),
    ],
)
def test_a_mended_link_keeps_its_style(before, old, new, after):
    assert mended(before, old, new) == (after or before)


def test_only_the_detours_that_a_move_makes_are_shortened():
    text = "[x](../docs/b.md#h) [x](../docs/src/m.py) [x](../notes/Idea.md) [x](../README.md)"
    for shortens, wanted in (False, ["c.md"]), (True, ["b.md#h", "src/m.py", "c.md"]):
        mends = Move(PATHS, "notes/Idea.md", "docs/c.md", shortens).mends("notes/Idea.md", text)
        assert [mend.after for mend in mends] == wanted


def test_a_name_that_no_wiki_link_can_hold_is_reported():
    mends = Move(PATHS, "docs/b.md", "docs/c#.md").mends("docs/a.md", "[[b]] [x](b.md)")
    assert [(mend.before, mend.after) for mend in mends] == [("b", None), ("b.md", "c%23.md")]


def test_after_any_move_every_link_leads_where_it_did():
    rng, checked = random.Random(1), 0
    folders, names = ["", "a/", "a/b/", "c d/"], ["a.md", "README.md", "index.md", "é.md", "i.png"]
    parts = [".", "..", "a", "b", "c%20d", "", "é", "index", *names]
    for _ in range(300):
        *paths, free = rng.sample([folder + name for folder in folders for name in names], 11)
        source = rng.choice(paths)
        old, new = rng.choice([(rng.choice(paths), free), ("a", "x/y"), ("a/b", "b")])
        addresses = ["/".join(rng.choices(parts, k=rng.randint(1, 3))) for _ in range(20)]
        text = " ".join(f"[x]({each}#h) [[{each}|x]]" for each in addresses)
        move = Move(paths, old, new)
        before, after = Paths(paths), Paths(map(move.place, paths))
        mends = move.mends(source, text)
        now = references(apply_edits(text, [mend.edit for mend in mends]))
        for link, same in zip(references(text), now, strict=True):
            if target := target_of(before, source, link.style, link.address):
                assert target_of(after, move.place(source), *same[2:]) == move.place(target)
                assert name_in(link) in names_for(target)
                checked += 1
        if source not in move.moved:
            assert {name_in(mend.reference) for mend in mends} <= move.names()
    assert checked > 1000


def test_a_link_to_a_folder_without_a_page_is_looked_for():
    move = Move(["a.md", "old/deep/b.md"], "old", "new")
    assert {name_in(each) for each in references("[x](old/) [x](old/deep)")} <= move.names()
