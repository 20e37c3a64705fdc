import os
import random
import subprocess

import pytest

from coedit.filesync.folder.listing import Listing
from coedit.filesync.folder.patterns import Patterns
from tests.web.filesync.folder.opening import write

NAMES = ["a", "b", "ab", "a.md", "b.md", "é.md", "a b.md", "[a].md", "#a.md", "!a.md", "A.md"]
PARTS = [
    *NAMES,
    *[
        "/",
        "/",
        "*",
        "*",
        "**",
        "?",
        "[ab]",
        "[!a]",
        "[a-c]",
        "[[:upper:]]",
        "[]",
        ".md",
        "\\#",
        "\\!",
        "\\[",
        "\\",
        "[]a]",
    ],
    " ",
]


def listed(folder):
    listing = Listing(folder)
    listing.refresh()
    return listing


def test_it_ignores_what_git_ignores(folder, git):
    paths = [f"{top}{name}" for top in ("", "a/", "b/", "a/b/", "a/ab/b/") for name in NAMES[3:]]
    write(folder, dict.fromkeys(paths, ""))
    outcomes = set()
    for seed in range(60):
        rng = random.Random(seed)
        for file in (".gitignore", "a/.gitignore", ".git/info/exclude"):
            lines = (
                rng.choice(["", "", "!", "/"]) + "".join(rng.choices(PARTS, k=rng.randint(1, 3)))
                for _ in range(rng.randint(0, 5))
            )
            write(folder, {file: rng.choice(["\n", "\r\n"]).join(lines)})
        kept = git("ls-files", "-z", "--others", "--exclude-standard").split("\0")
        assert listed(folder).documents.keys() == {*kept} & {*paths}, seed
        outcomes.add(len(kept))
    assert len(outcomes) > 10


@pytest.mark.parametrize("has_git", [True, False])
def test_a_folder_that_is_no_repository_has_its_own_and_the_users_rules(
    folder, tmp_path, monkeypatch, has_git
):
    write(tmp_path, {"config/git/ignore": "*.draft.md\n"})
    write(folder, {".gitignore": "build/\n", "docs/.gitignore": "private.md\n!kept.draft.md\n"})
    names = [
        "a.md",
        "a.draft.md",
        "build/a.md",
        "docs/private.md",
        "docs/kept.draft.md",
        "private.md",
    ]
    write(folder, dict.fromkeys(names, ""))
    if not has_git:
        monkeypatch.setenv("PATH", str(tmp_path))

    assert listed(folder).documents.keys() == {"a.md", "docs/kept.draft.md", "private.md"}


def test_hidden_and_ignored_files_are_listed_only_if_git_tracks_them(folder, git):
    tracked = [".github/GUIDE.md", "out/forced.md"]
    others = [".github/new.md", "out/built.md", ".trash/old.md", "node_modules/x/README.md"]
    write(folder, dict.fromkeys([*tracked, *others, ".git/note.md"], "") | {".gitignore": "out\n"})
    git("add", "--force", *tracked)

    listing = listed(folder)

    assert listing.documents.keys() == {*tracked}
    assert listing.hidden == [".github/new.md", ".trash", "node_modules"]
    assert listing.folders.keys() == {"", ".github", "out"}


def test_a_subfolder_has_the_rules_above_it_unless_they_ignore_all_of_it(folder, git, tmp_path):
    write(tmp_path, {"gitconfig": f"[core]\nexcludesFile = {tmp_path}/mine\n", "mine": "mine.md\n"})
    write(folder, {".gitignore": "/docs/secret.md\nbuild\n"})
    write(
        folder,
        {f"{at}/{name}.md": "" for at in ("docs", "build") for name in ("secret", "mine", "a")},
    )

    assert listed(folder / "docs").documents.keys() == {"a.md"}
    assert listed(folder / "build").documents.keys() == {"a.md", "secret.md"}


def test_a_repository_within_has_its_own_rules(folder, git):
    write(folder, {".gitignore": "a.md\n", "inner/a.md": "", "inner/b.md": ""})
    subprocess.run(["git", "init", "-q"], cwd=folder / "inner", check=True)
    write(folder, {"inner/.git/info/exclude": "b.md\n"})

    assert listed(folder).documents.keys() == {"inner/a.md"}


def test_what_cannot_be_listed_is_named_with_its_cause(folder, tmp_path):
    write(
        tmp_path, {"outside/secret.md": "", "project/a.md": "", os.fsdecode(b"project/\xe9.md"): ""}
    )
    (folder / "link.md").symlink_to(tmp_path / "outside/secret.md")
    (folder / "linked").symlink_to(tmp_path / "outside")
    os.mkfifo(folder / "pipe.md")

    listing = listed(folder)

    assert listing.documents.keys() == {"a.md"}
    assert listing.skipped == {
        "\\xe9.md": "its name is not UTF-8",
        "link.md": "it is a symlink, and none is followed",
        "linked": "it is a symlink, and none is followed",
        "pipe.md": "it is not a regular file",
    }


def test_reading_one_folder_again_finds_all_that_its_change_brings(folder):
    write(folder, {"a/b/one.md": "", "a/b/two.md": "", "c/three.md": ""})
    listing = listed(folder)
    (folder / "c").rename(folder / "d")
    write(folder, {".gitignore": "two.md\n"})

    listing.refresh([""])

    assert listing.documents.keys() == {"a/b/one.md", "d/three.md"}


def test_a_repository_that_is_blind_to_case_ignores_so():
    assert Patterns(b"Draft*", any_case=True).verdict(b"draft.md", False)
    assert Patterns(b"Draft*").verdict(b"draft.md", False) is None


def test_a_data_folder_inside_is_left_out(folder):
    write(folder, {"data/files/copy.md": "", "database.md": ""})
    listing = Listing(folder, folder / "data")
    listing.refresh()

    assert listing.documents.keys() == {"database.md"}
    assert listing.omits("data/new.md") and not listing.omits("docs/new.md")
