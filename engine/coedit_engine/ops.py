"""The ops. Every route that writes to a document translates to them.

All that is particular to an op is said by its model here and by its planner. Roles, deny rules,
events, OpenAPI and MCP read it from the model, and its docstring is what agents are told.
"""

import binascii
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic.alias_generators import to_camel

from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import text_fault


def storable(text: str) -> str:
    if fault := text_fault(text):
        raise ValueError(fault)
    return text


def _written(text: str) -> str:
    if not text or text.isspace():
        raise ValueError("is blank")
    return text


def position_bytes(encoded: str) -> bytes:
    """Either base64 alphabet, padded or not."""
    plain = encoded.replace("-", "+").replace("_", "/").rstrip("=")
    return binascii.a2b_base64(plain + "=" * (-len(plain) % 4), strict_mode=True)


def _position(encoded: str) -> str:
    try:
        position_bytes(encoded)
    except ValueError:
        raise ValueError("is not base64") from None
    return encoded


Text = Annotated[str, AfterValidator(storable)]
Quote = Annotated[str, Field(min_length=1), AfterValidator(storable)]
Body = Annotated[Text, AfterValidator(_written)]
Name = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(storable)]
Title = Annotated[str, Field(max_length=1000), AfterValidator(storable)]
Position = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_position)]
Occurrence = Annotated[int, Field(ge=0, le=2**31)] | Literal["first", "last"]
ReplyStatus = Literal["working", "failed"]
ChangeKind = Literal["insert", "delete", "replace"]
_SUGGESTED = tuple(f"suggestion.{kind}.added" for kind in get_args(ChangeKind))
_WORDS = ("text", "reason", "summary", "comment", "message", "note", "content")
_PLACES = ("section", "heading", "anchor", "line", "find", "contextBefore", "contextAfter")
_REPLY_INSTEAD = dict.fromkeys(_WORDS, "send those words as a `comment.reply`")


class _Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="forbid", frozen=True, strict=True)


class Target(_Model):
    """A quote, with what tells its repeats apart."""

    anchor: Quote
    occurrence: Occurrence | None = Field(None, description="Which match, counted from 0.")
    context_before: Text | None = None
    context_after: Text | None = None
    mode: Literal["exact", "normalized", "contextual"] | None = Field(
        None, description="`exact` matches the markdown source only."
    )


class Seen(_Model):
    """How a range read at a revision, by which it is found if its words have moved since."""

    revision: Annotated[int, Field(ge=0, le=2**53)]
    before: Title
    words: Text
    after: Title


class Range(_Model):
    """Two Yjs relative positions, in base64."""

    start: Position
    end: Position
    seen: Seen | None = None


OP_TYPES: dict[str, type["Op"]] = {}


class Op(_Model):
    """A subclass whose `type` is a `Literal` is an op under each of those names."""

    events: ClassVar[tuple[str, ...]] = ()  # the types that its planner may emit
    is_quick: ClassVar[bool] = False  # to plan, so that it needs no thread
    # It settles a mark as that read at the base revision. No version is kept before a person's.
    is_verdict: ClassVar[bool] = False
    sets_whole_text: ClassVar[bool] = False
    # Fields that it lacks, with what to send. A refusal or a result names those that were sent.
    instead: ClassVar[Mapping[str, str]] = {}
    _ignored: Mapping[str, str] = {}

    type: str

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        for name in get_args(cls.model_fields["type"].annotation):
            if OP_TYPES.setdefault(name, cls) is not cls:
                raise TypeError(f"Two models have the type `{name}`.")

    @property
    def ignored(self) -> Mapping[str, str]:
        return self._ignored

    @property
    def changes_text(self) -> bool:
        """Whether it may change the text directly."""
        return False

    @property
    def needs_editor(self) -> bool:
        return self.changes_text

    @property
    def acts_as(self) -> tuple[str, ...]:
        """The ops whose work it does. A rule that denies one of them denies it too."""
        return ()

    @property
    def merges(self) -> bool:
        """Whether its planner needs the text of a stale base."""
        return False


class DirectEdit(Op):
    events = ("agent.edit", "agent.edit.v2")
    changes_text: ClassVar[bool] = True
    acts_as: ClassVar[tuple[str, ...]] = ("edit.apply",)
    by_block: ClassVar[bool] = False


class Aim(_Model):
    """The ways to point at some text."""

    quote: Text | None = Field(None, description="Text that occurs once, as source or as shown.")
    target: Target | None = None
    ref: Name | None = Field(None, description="A block of the snapshot. A quote is sought in it.")
    range: Range | None = None

    @property
    def has_target(self) -> bool:
        return bool(self.quote or self.target or self.ref or self.range)

    @property
    def sought(self) -> str:
        """The text that is searched for. A quote beside a range only checks it."""
        return "" if self.range else self.target.anchor if self.target else self.quote or ""

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if self.range and (self.target or self.ref):
            raise ValueError("`range` cannot be combined with `target` or `ref`")
        if self.quote and self.target and self.quote != self.target.anchor:
            raise ValueError("`quote` and `target.anchor` differ; give one of them")
        return self


class Targeted(Aim, Op):
    pass


class Place(Aim):
    """A target, or the title of a section."""

    section: Title | None = None

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.has_target == (self.section is not None):
            raise ValueError("needs either a target, such as `quote`, or `section`")
        return self


class OnMark(Op):
    model_config = ConfigDict(extra="ignore")
    is_quick = True

    mark_id: Name


class CommentAdd(Targeted):
    """Starts a thread on some text or, with no target, on the whole document."""

    model_config = ConfigDict(extra="ignore")
    events = ("comment.added",)
    instead = dict.fromkeys(_PLACES, "aim it by `quote`, `target` or `ref`")
    is_quick = True

    type: Literal["comment.add"]
    text: Body


def _known_status(status: object) -> object:
    """Release 1 ignored the field, so another value is still no fault."""
    return status if status in get_args(ReplyStatus) else None


class CommentReply(OnMark):
    """Replies to a comment or a suggestion, open or settled, or to a tracked change."""

    events = ("comment.replied",)

    type: Literal["comment.reply"]
    text: Body
    status: Annotated[ReplyStatus | None, BeforeValidator(_known_status)] = Field(
        None, description="`working` shows that you are at it. Then answer with `comment.edit`."
    )


class CommentEdit(OnMark):
    """Rewords your own comment, reply or reason for a suggestion."""

    model_config = ConfigDict(extra="forbid")
    events = ("comment.edited",)

    type: Literal["comment.edit"]
    reply_id: Name | None = None
    text: Body
    status: ReplyStatus | None = Field(None, description="Of a reply. Without it, it has none.")


class CommentDelete(OnMark):
    """Deletes a reply, or a whole comment or settled suggestion: your own, or any for an editor."""

    model_config = ConfigDict(extra="forbid")  # a misspelt `replyId` must not delete the thread
    events = ("comment.deleted",)

    type: Literal["comment.delete"]
    reply_id: Name | None = None


class CommentResolve(OnMark):
    """Resolves a comment, or opens it again."""

    events = ("comment.resolved", "comment.unresolved")
    instead = _REPLY_INSTEAD

    type: Literal["comment.resolve", "comment.unresolve"]
    unless_resolved_after: int | None = Field(
        None, ge=1, description="A revision. A later resolve refuses `comment.unresolve`."
    )


class Change(Targeted):
    instead = dict.fromkeys(["reason"], "give the reason in `text`")

    kind: ChangeKind
    content: Text | None = Field(None, description="For an insert, it goes right after the target.")
    text: Text | None = Field(None, description="The reason for the change.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.has_target:
            raise ValueError("`quote` is missing (or `target`, `ref` or `range`)")
        if self.kind == "delete" and self.content:
            raise ValueError("`content` does not go with the kind `delete`; use `replace`")
        if self.kind != "delete" and self.content is None:
            raise ValueError("`content` is missing")
        if self.kind == "insert" and not self.content:
            raise ValueError("`content` is empty")
        return self


class SuggestionAdd(Change):
    """Proposes a change for an editor to accept. A batch's with one `group` are settled as one."""

    events = (*_SUGGESTED, "suggestion.accepted")
    is_quick = True

    type: Literal["suggestion.add"]
    status: Literal["pending", "accepted"] | None = None
    group: Title | None = Field(None, description="Any name. It holds within this batch.")

    @model_validator(mode="after")
    def _group_is_pending(self) -> Self:
        if self.group is not None and self.status == "accepted":
            raise ValueError("`group` does not go with the status `accepted`")
        return self

    @property
    def changes_text(self) -> bool:
        return self.status == "accepted"

    @property
    def acts_as(self) -> tuple[str, ...]:
        return ("suggestion.accept", "edit.apply") if self.changes_text else ()


class SuggestionMove(Place, Op):
    """Proposes to move a target or a section, with its comments, to beside the place `to`."""

    events = _SUGGESTED
    acts_as: ClassVar[tuple[str, ...]] = ("suggestion.add",)

    type: Literal["suggestion.move"]
    to: Place
    position: Literal["before", "after"] = "after"
    text: Text | None = Field(None, description="The reason for the move.")


class EditApply(Change, DirectEdit):
    """Makes a change directly."""

    type: Literal["edit.apply"]


class SuggestionAccept(OnMark):
    """Applies a suggestion, if its text still reads as it did."""

    model_config = ConfigDict(extra="forbid")
    events = ("suggestion.accepted",)
    is_verdict = True
    changes_text: ClassVar[bool] = True

    type: Literal["suggestion.accept"]


class SuggestionDrop(OnMark):
    """An editor rejects any suggestion; the link that made one may withdraw it."""

    events = ("suggestion.rejected",)
    instead = _REPLY_INSTEAD

    type: Literal["suggestion.reject", "suggestion.withdraw"]

    @property
    def needs_editor(self) -> bool:
        return self.type == "suggestion.reject"


class SuggestionReopen(OnMark):
    """Takes back a reject, or an accept whose words still read as it left them."""

    model_config = ConfigDict(extra="forbid")
    events = ("suggestion.reopened",)
    is_verdict = True
    changes_text: ClassVar[bool] = True

    type: Literal["suggestion.reopen"]


class SuggestionModify(OnMark):
    """Changes what a pending suggestion proposes."""

    model_config = ConfigDict(extra="forbid")
    events = ("suggestion.modified",)

    type: Literal["suggestion.modify"]
    content: Text
    kind: ChangeKind | None = None
    range: Range | None = None
    quote: Quote | None = Field(None, description="What `range` must still read.")
    unless_modified_after: int | None = Field(
        None, ge=1, description="A revision. A later rewording of the suggestion refuses this one."
    )

    @model_validator(mode="after")
    def _quote_has_range(self) -> Self:
        if self.quote and not self.range:
            raise ValueError("`quote` goes only with `range`")
        return self


class MarkAttach(OnMark, Targeted):
    """Puts an orphaned comment or suggestion on other words. A suggestion then changes those."""

    model_config = ConfigDict(extra="forbid")
    events = ("mark.attached",)

    type: Literal["mark.attach"]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.has_target:
            raise ValueError("`quote` is missing (or `target`, `ref` or `range`)")
        return self


class ChangeSettle(Op):
    """A person keeps a tracked change, or reverts it to the words that it replaced."""

    events = ("change.kept", "change.reverted")

    type: Literal["change.keep", "change.revert"]
    change_id: Name

    @property
    def changes_text(self) -> bool:
        return self.type == "change.revert"

    @property
    def needs_editor(self) -> bool:
        return True


class ChangeReopen(Op):
    """A person takes back a keep or a revert, if the words still read as that left them."""

    events = ("change.reopened",)
    changes_text: ClassVar[bool] = True

    type: Literal["change.reopen"]
    change_id: Name


class Replacement(_Model):
    find: Quote
    replace: Text


class RewriteApply(Op):
    """Gives the whole new text, or replacements. It is merged with what was typed since."""

    events = ("document.rewritten", *_SUGGESTED)
    sets_whole_text = True
    merges: ClassVar[bool] = True

    type: Literal["rewrite.apply"]
    content: Text | None = None
    changes: Annotated[list[Replacement], Field(min_length=1, fail_fast=True)] | None = None
    force: bool = Field(False, description="Allows a rewrite that names no base.")
    as_suggestions: bool = False

    @property
    def changes_text(self) -> bool:
        return not self.as_suggestions

    @property
    def acts_as(self) -> tuple[str, ...]:
        return ("suggestion.add",) if self.as_suggestions else ()

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.content is None) == (self.changes is None):
            raise ValueError("give either `content` or `changes`")
        return self


class DocumentSet(Op):
    """Sets the whole text by a minimal diff. `document.set` merges from a base if given one."""

    events = ("document.rewritten", "document.restored")
    sets_whole_text = True
    changes_text: ClassVar[bool] = True
    acts_as: ClassVar[tuple[str, ...]] = ("rewrite.apply",)

    type: Literal["document.set", "version.restore"]
    content: Text

    @property
    def merges(self) -> bool:
        return self.type == "document.set"


class TextReplace(DirectEdit):
    """Replaces the first match, or all of them, in the document or in one block."""

    type: Literal["text.replace"]
    find: Quote
    content: Text
    ref: Name | None = None
    occurrence: Occurrence | Literal["all"] = "first"


class TextInsert(Targeted, DirectEdit):
    """Inserts beside a target, a heading or a section; with none, at the start or the end."""

    type: Literal["text.insert"]
    content: Quote
    position: Literal["before", "after"] = "after"
    heading: Title | None = None
    section: Title | None = None
    layout: Literal["auto", "block", "lines", "inline"] = Field(
        "auto",
        description="Beside a target: as blocks of its own, on lines of its own, or as it is. "
        "`auto` is `inline` for one line of plain text within a block, and else `block`.",
    )

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.has_target + (self.heading is not None) + (self.section is not None) > 1:
            raise ValueError("give only one of a target, `heading` and `section`")
        return self


class SectionAppend(DirectEdit):
    """Adds to the end of a section, which is made if there is none. `""` is the document."""

    type: Literal["section.append"]
    section: Title
    content: Body


Blocks = Annotated[list[Text], Field(fail_fast=True, description="The markdown of one block each.")]


class BlockInsert(DirectEdit):
    """Inserts blocks beside a block."""

    by_block = True

    type: Literal["block.insert"]
    ref: Name
    position: Literal["before", "after"] = "after"
    blocks: Annotated[Blocks, Field(min_length=1)]


class BlockReplace(DirectEdit):
    """Replaces a block, or all from `ref` to `toRef`. With no blocks it deletes them."""

    by_block = True

    type: Literal["block.replace"]
    ref: Name
    to_ref: Name | None = None
    blocks: Blocks


class StreamOp(Op):
    """What a stream wrote is told of, and kept as a version, when it ends."""

    is_quick = True


class StreamOpen(Targeted, StreamOp):
    """Opens a place for text that comes in pieces: beside a quote, or as a new block."""

    type: Literal["stream.open"]
    section: Title | None = None
    position: Literal["before", "after"] = "after"
    suggest: bool = False

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        if self.has_target and self.section is not None:
            raise ValueError("give either a target or `section`")
        return self

    @property
    def needs_editor(self) -> bool:
        return not self.suggest

    @property
    def acts_as(self) -> tuple[str, ...]:
        return ("stream.append", "suggestion.add" if self.suggest else "edit.apply")


class StreamAppend(StreamOp):
    """Adds text as it is. `offset` counts the code points sent before."""

    events = ("agent.edit", "suggestion.insert.added")
    changes_text: ClassVar[bool] = True
    needs_editor: ClassVar[bool] = False  # that depends on its stream
    _suggests: bool = False

    type: Literal["stream.append"]
    stream_id: Name
    offset: Annotated[int, Field(ge=0, le=2**53)]
    text: Text

    def to_stream(self, suggests: bool) -> Self:
        """As the deny rules are to see it."""
        op = self.model_copy()
        op._suggests = suggests
        return op

    @property
    def acts_as(self) -> tuple[str, ...]:
        return ("stream.open", "suggestion.add" if self._suggests else "edit.apply")


class StreamClose(StreamOp):
    """Ends a stream. Its text stays."""

    type: Literal["stream.close"]
    stream_id: Name
    stop: bool = False


class Review(Op):
    """Tells those who wait for events that a review is wanted, or is finished."""

    model_config = ConfigDict(extra="ignore")
    events = ("review.requested", "review.finished")
    instead = dict.fromkeys(_WORDS[1:], "put those words in `text`")

    type: Literal["review.request", "review.finish"]
    text: Text | None = None
    verdict: Literal["approve", "changes"] | None = None

    @model_validator(mode="after")
    def _verdict_finishes(self) -> Self:
        if self.verdict and self.type != "review.finish":
            raise ValueError("`verdict` goes only with `review.finish`")
        return self


OP_EVENTS = frozenset(event for model in OP_TYPES.values() for event in model.events)
_MOST_FIELDS = 100
_PROBLEMS = {
    "extra_forbidden": "is not a field of this op",
    "string_unicode": "holds a lone surrogate (half of a character)",
    "model_type": "must be an object",
}


def parse_ops(items: Sequence[object]) -> list[Op]:
    return [parse_op(item, index) for index, item in enumerate(items)]


def parse_op(item: object, index: int) -> Op:
    if not isinstance(item, dict) or len(item) > _MOST_FIELDS:
        raise InvalidRequest("An op must be an object with a `type`.", opIndex=index)
    name = item.get("type")
    if not isinstance(name, str) or name not in OP_TYPES:
        raise InvalidRequest(
            f"`type` must be one of: {', '.join(OP_TYPES)}.", field="type", opIndex=index
        )
    is_aimed = any(item.get(field) for field in Aim.model_fields)
    ignored = {
        field: f"In `{name}`, `{field}` {_PROBLEMS['extra_forbidden']}; {advice}."
        for field, advice in OP_TYPES[name].instead.items()
        if item.get(field) and not (is_aimed and field in _PLACES)
    }
    try:
        op = OP_TYPES[name].model_validate(item)
    except ValidationError as error:
        refusal = _invalid(name, error, index)
        if (field := refusal.facts.get("field")) in ignored:
            refusal = InvalidRequest(ignored[field], field=field, opIndex=index)
        raise refusal from None
    op._ignored = ignored
    return op


def field_name(name: object) -> str:
    """A name that a client chose, made safe to repeat in a message."""
    return ascii(name)[:60].strip("'")


def first_fault(error: ValidationError, problems: Mapping[str, str]) -> tuple[list[str], str]:
    """The path to the field, and what is wrong with it. `problems` are by pydantic's error type."""
    first = error.errors(include_url=False, include_input=False)[0]
    usual = {"missing": "is missing", "value_error": first["msg"].removeprefix("Value error, ")}
    problem = {**usual, **problems}.get(first["type"], f"is not valid ({first['msg']})")
    return [field_name(part) for part in first["loc"]], problem


def _invalid(op_type: str, error: ValidationError, index: int) -> InvalidRequest:
    path, problem = first_fault(error, _PROBLEMS)
    if "occurrence" in path and problem != _PROBLEMS["extra_forbidden"]:
        path = path[: path.index("occurrence") + 1]
        every = "`all`, " if op_type == "text.replace" else ""
        problem = f"must be a number from 0, {every}`first` or `last`"
    elif path == ["occurrence"]:
        problem += "; put it in `target: {anchor, occurrence}`"
    facts: dict[str, Any] = {"opIndex": index}
    if path:
        facts["field"] = ".".join(path)
        problem = f"`{facts['field']}` {problem}"
    return InvalidRequest(f"In `{op_type}`, {problem}.", **facts)
