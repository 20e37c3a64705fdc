"""A seeded mix of changes on both sides of a real `coedit open FOLDER`, which is killed at times.

Each edit adds a line with a word of its own, and nobody deletes one. So at the end every word must
be where its writer could look for it, and every thread must be on the words that it was about.
The seed fixes the steps, but not how they meet the sync.
"""

import asyncio
import os
import random
import re
import subprocess
import time
from collections import Counter
from contextlib import suppress

from tests.support.documents import ok
from tests.web.filesync.folder.opening import files_in, space_of, write
from tests.web.filesync.opening import OpenProcess, save_by_rename

_WORD = re.compile(r"\bw\d+x\b")
_FOLDERS = ("", "", "docs/", "docs/deep/", "notes/")
_SETTLE_SECONDS = 60
_STEPS = {
    "save": 8,
    "add_file": 2,
    "rename_file": 3,
    "rename_folder": 1,
    "delete_file": 1,
    "commit": 1,
    "switch": 2,
    "edit": 8,
    "comment": 4,
    "add_document": 2,
    "move": 3,
    "delete": 1,
    "restore": 1,
    "kill": 2,
    "pause": 3,
}


def _landed(reply):
    """It may only be refused because the sync has just moved, changed or deleted the document."""
    raced = ("NOT_FOUND", "IN_TRASH", "ANCHOR_NOT_FOUND")
    assert reply.is_success or reply.json()["code"] in raced, reply.text
    return reply.is_success


class Mixing:
    def __init__(self, scratch, seed):
        self.rng, self.root = random.Random(seed), scratch / "project"
        options = ("--data", scratch / "data", "--port", 0, "--no-browser")
        self.command = OpenProcess(self.root, scratch / "log", *options)
        self.log, self.words = [], 0
        self.saved = set()  # words that were written to the disk
        self.sent = {}  # words that the server has acknowledged, each with its document's slug
        self.discarded = set()  # words that were in a file when it was deleted on the disk
        self.deleted = set()  # words that were in a document when it was deleted in the space
        self.threads = {}  # the slug and the quote of each, by its id
        self.slugs = set()

    async def run(self, steps):
        write(self.root, {f"{at}n{n}.md": self.new_text() for n, at in enumerate(_FOLDERS)})
        self.saved |= self.words_on_disk()
        self.git("init", "-qb", "main")
        await self.commit()
        self.git("branch", "other")
        try:
            await self.start()
            for name in self.rng.choices(list(_STEPS), list(_STEPS.values()), k=steps):
                self.log.append(f"{time.monotonic():.2f} {name}")
                with suppress(FileNotFoundError):  # the sync has just moved it
                    self.log[-1] += f" {await getattr(self, name)()}"
            await self.settle()
            await self.check()
            await self.command.stop()
            self.check_leftovers()
        except AssertionError as error:
            raise AssertionError("\n".join([*self.log, self.command.said(), str(error)])) from None
        finally:
            await self.command.kill()
        kills = sum(" kill" in line for line in self.log)
        return f"{kills} kills lost none of {self.words} words and {len(self.threads)} threads."

    async def start(self):
        await self.command.start()
        self.space = space_of(self.command.links[-1])

    def git(self, *arguments, check=True):
        settings = ("-c", "user.name=Writer", "-c", "user.email=writer@example.org")
        env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        done = subprocess.run(
            ["git", *settings, *arguments], cwd=self.root, env=env, capture_output=True
        )
        assert not (check and done.returncode), done.stderr
        return done.stdout.decode()

    def new_word(self):
        self.words += 1
        return f"w{self.words}x"

    def new_line(self, word):
        filler = ("".join(self.rng.choices("abcdefghilmnoprstu", k=6)) for _ in range(4))
        return f"{word} {' '.join(filler)}.\n"

    def new_text(self):
        return "".join(self.new_line(self.new_word()) for _ in range(5))

    def new_path(self):
        return f"{self.rng.choice(_FOLDERS)}n{self.rng.randrange(10**6)}.md"

    def files(self):
        while True:
            with suppress(FileNotFoundError):
                return files_in(self.root)

    def words_on_disk(self):
        return set(_WORD.findall("".join(self.files().values())))

    def some_file(self):
        if not (paths := sorted(path for path in self.files() if path.endswith(".md"))):
            raise FileNotFoundError
        return self.root / self.rng.choice(paths)

    async def some_document(self):
        if not (entries := list((await self.space.tree()).values())):
            raise FileNotFoundError
        self.slugs |= {entry["slug"] for entry in entries}
        return self.rng.choice(entries)

    # On the disk

    async def save(self):
        file, word = self.some_file(), self.new_word()
        lines = file.read_text().splitlines(keepends=True)
        lines.insert(self.rng.randint(0, len(lines)), self.new_line(word))
        (save_by_rename if self.rng.random() < 0.5 else type(file).write_bytes)(
            file, "".join(lines).encode()
        )
        self.saved.add(word)
        return f"{file.relative_to(self.root)} {word}"

    async def add_file(self):
        write(self.root, {(path := self.new_path()): (text := self.new_text())})
        self.saved.update(_WORD.findall(text))
        return path

    async def rename_file(self):
        file, target = self.some_file(), self.root / self.new_path()
        target.parent.mkdir(parents=True, exist_ok=True)
        file.rename(target)
        if self.rng.random() < 0.5:
            with target.open("r+") as renamed:
                renamed.read()
                renamed.write(self.new_line(word := self.new_word()))
            self.saved.add(word)
        return f"{file.relative_to(self.root)} {target.relative_to(self.root)}"

    async def rename_folder(self):
        folder = self.some_file().parent
        if folder == self.root:
            return None
        folder.rename(target := self.root / f"f{self.rng.randrange(10**6)}")
        return f"{folder.relative_to(self.root)} {target.name}"

    async def delete_file(self):
        file = self.some_file()
        self.discarded.update(_WORD.findall(file.read_text()))
        file.unlink()
        return file.relative_to(self.root)

    async def commit(self):
        self.git("add", "--all", "--", "*.md", check=False)
        self.git("commit", "-qm", "Step", check=False)

    async def switch(self):
        """Git refuses if the sync has written since the commit."""
        await self.commit()
        branch = "other" if self.git("branch", "--show-current") == "main\n" else "main"
        self.git("switch", "-q", branch, check=False)
        return self.git("branch", "--show-current").strip()

    # In the space

    async def edit(self):
        entry, word = await self.some_document(), self.new_word()
        doc = self.space.doc(entry["slug"])
        if words := _WORD.findall(await doc.text()):
            below = self.rng.choice(words)
            reply = await doc.op("text.replace", find=below, content=self.new_line(word) + below)
            if _landed(reply):
                self.sent[word] = doc.slug
                return f"{entry['path']} {doc.slug} {word}"
        return None

    async def comment(self):
        doc = self.space.doc((await self.some_document())["slug"])
        if words := _WORD.findall(await doc.text()):
            reply = await doc.op("comment.add", quote=(word := self.rng.choice(words)), text="Why?")
            if _landed(reply):
                self.threads[reply.json()["markId"]] = (doc.slug, word)
                return f"{doc.slug} {word}"
        return None

    async def add_document(self):
        doc = await self.space.add(path := self.new_path(), text := self.new_text())
        self.sent |= dict.fromkeys(_WORD.findall(text), doc.slug)
        return f"{path} {doc.slug}"

    async def some_path(self):
        path = (await self.some_document())["path"]
        return (path.rpartition("/")[0] if self.rng.random() < 0.25 else "") or path

    async def move(self):
        start, to = await self.some_path(), self.new_path()
        to = to if start.endswith(".md") else to.removesuffix(".md")
        return f"{start} {to} {(await self.space.move(start, to)).status_code}"

    async def delete(self):
        path = await self.some_path()
        if not _landed(reply := await self.space.post("delete", {"path": path})):
            return None
        for deletion in ok(await self.space.get("trash", contents="true"))["entries"]:
            for entry in deletion["contents"] if deletion["id"] == reply.json()["id"] else ():
                self.deleted.update(_WORD.findall(await self.space.doc(entry["slug"]).text()))
        return path

    async def restore(self):
        if not (trash := ok(await self.space.get("trash"))["entries"]):
            return None
        reply = await self.space.post("restore", {"id": (entry := self.rng.choice(trash))["id"]})
        return f"{entry['path']} {reply.status_code}"

    # Time

    async def kill(self):
        """The server goes with it. The disk may change before they are back."""
        await asyncio.sleep(self.rng.choice([0, 0.05, 0.1, 0.4]) * self.rng.random())
        await self.command.kill()
        done = []
        for name in self.rng.choices(["save", "rename_file", "switch"], k=self.rng.randint(0, 2)):
            with suppress(FileNotFoundError):
                done.append(f"{name} {await getattr(self, name)()}")
        await self.start()
        return done

    async def pause(self):
        await asyncio.sleep(self.rng.choice([0.1, 0.3, 0.6, 2]))

    # The outcome

    async def texts(self):
        tree = await self.space.tree()
        return {path: await self.space.doc(each["slug"]).text() for path, each in tree.items()}

    async def settle(self):
        deadline = time.monotonic() + _SETTLE_SECONDS
        while (files := self.files()) != (texts := await self.texts()):
            differing = {path for path in {*files, *texts} if files.get(path) != texts.get(path)}
            detail = {path: (files.get(path), texts.get(path)) for path in differing}
            assert time.monotonic() < deadline, f"The two sides stay apart: {detail}"
            await asyncio.sleep(0.2)

    async def check(self):
        trash = ok(await self.space.get("trash", contents="true"))["entries"]
        trashed = {each["slug"] for deletion in trash for each in deletion["contents"]}
        listed = {each["slug"] for each in (await self.space.tree()).values()}
        assert self.slugs <= listed | trashed, "A document is neither listed nor in the trash."
        states = {slug: await self.space.doc(slug).state() for slug in listed | trashed}
        texts = {slug: state["markdown"] for slug, state in states.items()}
        for slug, text in texts.items():
            doubled = [word for word, count in Counter(_WORD.findall(text)).items() if count > 1]
            assert not doubled, f"{slug} has {doubled} twice:\n{text}"
        # A checkout takes words away on purpose, and a commit has those.
        committed = self.git("log", "--all", "--patch", "--no-renames")
        found = set(_WORD.findall(committed + "".join(texts.values())))
        lost = (self.saved | self.sent.keys()) - found - (self.discarded - self.sent.keys())
        # A checkout can bring a deleted file back in an older state. The trash then no longer
        # has them, so a version must that is never thinned out.
        if lost & self.deleted:
            lost -= self.deleted & await self.words_in_versions(texts, named=True)
        # One that was deleted on the disk may be back before that is seen: a plain checkout.
        if lost & self.discarded:
            lost -= self.discarded & await self.words_in_versions(texts, named=False)
        assert not lost, f"These words are lost: {sorted(lost)}"
        for mark_id, (slug, word) in self.threads.items():
            mark = states[slug]["marks"].get(mark_id)
            assert mark, f"The thread on {word} is lost."
            is_there = word in _WORD.findall(texts[slug])
            assert not (is_there and mark["orphaned"]), f"The thread on {word} is off its word."

    async def words_in_versions(self, slugs, named):
        words = set()
        for doc in map(self.space.doc, slugs):
            versions = ok(await doc.get("versions"))["versions"]
            for version in (each for each in versions if each["name"] or not named):
                words.update(
                    _WORD.findall(ok(await doc.get(f"versions/{version['id']}"))["markdown"])
                )
        return words

    def check_leftovers(self):
        strays = [path for path in self.files() if not path.endswith(".md")]
        assert not strays, f"Left behind: {strays}"
