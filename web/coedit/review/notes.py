"""What the data folder remembers about the reviews of one file or folder."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from coedit.filesync.disk.writing import write_durably
from coedit.filesync.errors import FatalError
from coedit.filesync.record import digest

Note = TypeVar("Note", bound=BaseModel)


class Agreed(BaseModel):
    """Where a review against a base stood."""

    branch: str
    head: str
    merge_base: str = ""
    base: str  # the text at the merge base
    text: str  # that, with all that the reviewer has kept or written


class Round(BaseModel):
    """The last round of one document."""

    shown: list[str] | None = None  # the changes that the last verdict left waiting
    judged: str | None = None  # the text at that verdict, if it left any
    approved: str | None = None  # what was said of it, such as that it is new, if it was approved
    agreed: Agreed | None = None


class Layout(BaseModel):
    """The files that the reviewer has agreed to add to a base, and to take from it."""

    branch: str
    head: str
    merge_base: str
    added: set[str] = set()  # slugs
    removed: set[str] = set()  # paths from the repository's top


class Files(BaseModel):
    """By slug. A path is its bytes in hex, as it need not be UTF-8."""

    present: dict[str, tuple[str, int]]  # with the version of its text
    deleted: dict[str, str]  # by the branch
    emptied: set[str] = set()  # added files that a revert has left empty, until the verdict


class Waiting(BaseModel):
    """A request that has had no verdict."""

    since: int  # the cursor when it was last made
    shown: set[str]  # fingerprints of all that it put before the reviewer
    files: Files


class Run(BaseModel):
    """How much the last command has told the agent, so that the next one goes on from there."""

    of: str  # a digest of what was reviewed
    cursor: int
    waiting: Waiting | None = None
    updated_at: str | None = None  # the latest of any document when it began, by the server's clock


class Answers(BaseModel):
    """What the agent has replied to, until a round that tells of it has a verdict."""

    threads: dict[str, set[str]] = {}  # ids, by slug


class AgentLink(BaseModel):
    token: str


class Notes:
    """Each is a file that is replaced whole, so commands may run side by side.

    To lose one only shows a reviewer more than is new, makes another link, or tells the
    agent only of what happens from then on.
    """

    def __init__(self, data: Path, server: str | None, name: str) -> None:
        self._folder = data / "reviews" / digest(f"{server or ''}\n{name}")[:32]

    def agent_token(self) -> str | None:
        link = self._load("agent", AgentLink)
        return link.token if link else None

    def set_agent_token(self, token: str) -> None:
        self._store("agent", AgentLink(token=token))

    def last_run(self, of: str) -> Run | None:
        run = self._load("run", Run)
        return run if run and run.of == of else None

    def set_last_run(self, run: Run) -> None:
        self._store("run", run)

    def answers(self) -> dict[str, set[str]]:
        return (self._load("answers", Answers) or Answers()).threads

    def add_answer(self, slug: str, thread: str) -> None:
        answers = self.answers()
        answers.setdefault(slug, set()).add(thread)
        self._store("answers", Answers(threads=answers))

    def drop_answers(self, told: dict[str, set[str]]) -> None:
        left = {slug: ids - told.get(slug, set()) for slug, ids in self.answers().items()}
        self._store("answers", Answers(threads={slug: ids for slug, ids in left.items() if ids}))

    def layout(self) -> Layout | None:
        return self._load("layout", Layout)

    def set_layout(self, layout: Layout) -> None:
        self._store("layout", layout)

    def round(self, slug: str) -> Round | None:
        return self._load(digest(slug)[:32], Round)

    def set_round(self, slug: str, last: Round) -> None:
        self._store(digest(slug)[:32], last)

    def _load(self, name: str, kind: type[Note]) -> Note | None:
        with suppress(OSError, ValidationError):
            return kind.model_validate_json((self._folder / name).read_bytes())
        return None

    def _store(self, name: str, note: BaseModel) -> None:
        draft = self._folder / f"{name}.{os.getpid()}"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_durably(draft, note.model_dump_json().encode())
            os.replace(draft, self._folder / name)
        except OSError as error:
            raise FatalError(f"Cannot write in {self._folder}: {error.strerror}.") from None
