"""The one op model. Every route that writes to a document translates to it."""

import binascii
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from coedit_engine.errors import InvalidRequest
from coedit_engine.text.files import text_fault


def _storable(text: str) -> str:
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


Text = Annotated[str, AfterValidator(_storable)]
Quote = Annotated[str, Field(min_length=1), AfterValidator(_storable)]
Body = Annotated[Text, AfterValidator(_written)]
Name = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_storable)]
Title = Annotated[str, Field(max_length=1000), AfterValidator(_storable)]
Position = Annotated[str, Field(min_length=1, max_length=200), AfterValidator(_position)]
Occurrence = Annotated[int, Field(ge=0, le=2**31)] | Literal["first", "last"]
ChangeKind = Literal["insert", "delete", "replace"]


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


class Range(_Model):
    """Two Yjs relative positions, in base64."""

    start: Position
    end: Position


class Targeted(_Model):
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


class _OnMark(_Model):
    model_config = ConfigDict(extra="ignore")

    mark_id: Name


class CommentAdd(Targeted):
    """Starts a thread on some text or, with no target, on the whole document."""

    model_config = ConfigDict(extra="ignore")

    type: Literal["comment.add"]
    text: Body


class CommentReply(_OnMark):
    """Replies to a comment or a suggestion."""

    type: Literal["comment.reply"]
    text: Body


class CommentResolve(_OnMark):
    """Resolves a comment, or opens it again."""

    type: Literal["comment.resolve", "comment.unresolve"]


class Change(Targeted):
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
    """Proposes a change. The text stays as it is until an editor accepts."""

    type: Literal["suggestion.add"]
    status: Literal["pending", "accepted"] | None = None


class EditApply(Change):
    """Makes a change directly."""

    type: Literal["edit.apply"]


class SuggestionAccept(_OnMark):
    """Applies a suggestion, if its text still reads as it did."""

    model_config = ConfigDict(extra="forbid")

    type: Literal["suggestion.accept"]


class SuggestionDrop(_OnMark):
    """An editor rejects any suggestion; the link that made one may withdraw it."""

    type: Literal["suggestion.reject", "suggestion.withdraw"]


class SuggestionModify(_OnMark):
    """Changes what a pending suggestion proposes."""

    model_config = ConfigDict(extra="forbid")

    type: Literal["suggestion.modify"]
    content: Text
    kind: ChangeKind | None = None
    range: Range | None = None
    quote: Quote | None = Field(None, description="What `range` must still read.")

    @model_validator(mode="after")
    def _quote_has_range(self) -> Self:
        if self.quote and not self.range:
            raise ValueError("`quote` goes only with `range`")
        return self


class Replacement(_Model):
    find: Quote
    replace: Text


class RewriteApply(_Model):
    """Gives the whole new text, or replacements. It is merged with what was typed since."""

    type: Literal["rewrite.apply"]
    content: Text | None = None
    changes: Annotated[list[Replacement], Field(min_length=1, fail_fast=True)] | None = None
    force: bool = Field(False, description="Allows a rewrite that names no base.")
    as_suggestions: bool = False

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.content is None) == (self.changes is None):
            raise ValueError("give either `content` or `changes`")
        return self


class DocumentSet(_Model):
    """Sets the whole text by a minimal diff. `document.set` merges from a base if given one."""

    type: Literal["document.set", "version.restore"]
    content: Text


class TextReplace(_Model):
    """Replaces the first match, or all of them, in the document or in one block."""

    type: Literal["text.replace"]
    find: Quote
    content: Text
    ref: Name | None = None
    occurrence: Occurrence | Literal["all"] = "first"


class TextInsert(Targeted):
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


class SectionAppend(_Model):
    """Adds to the end of a section, which is made if there is none. `""` is the document."""

    type: Literal["section.append"]
    section: Title
    content: Body


Blocks = Annotated[list[Text], Field(fail_fast=True, description="The markdown of one block each.")]


class BlockInsert(_Model):
    """Inserts blocks beside a block."""

    type: Literal["block.insert"]
    ref: Name
    position: Literal["before", "after"] = "after"
    blocks: Annotated[Blocks, Field(min_length=1)]


class BlockReplace(_Model):
    """Replaces a block, or all from `ref` to `toRef`. With no blocks it deletes them."""

    type: Literal["block.replace"]
    ref: Name
    to_ref: Name | None = None
    blocks: Blocks


class Review(_Model):
    """Tells those who wait for events that a review is wanted, or is finished."""

    model_config = ConfigDict(extra="ignore")

    type: Literal["review.request", "review.finish"]
    text: Text | None = None


DirectEdit = EditApply | TextReplace | TextInsert | SectionAppend | BlockInsert | BlockReplace
MarkOp = CommentReply | CommentResolve | SuggestionAccept | SuggestionDrop | SuggestionModify
Op = CommentAdd | SuggestionAdd | MarkOp | DirectEdit | RewriteApply | DocumentSet | Review

OP_TYPES: Mapping[str, type[Op]] = MappingProxyType(
    {
        name: model
        for model in get_args(Op)
        for name in get_args(model.model_fields["type"].annotation)
    }
)
_MOST_FIELDS = 100


def parse_ops(items: Sequence[object]) -> list[Op]:
    ops = []
    for index, item in enumerate(items):
        if not isinstance(item, dict) or len(item) > _MOST_FIELDS:
            raise InvalidRequest("An op must be an object with a `type`.", opIndex=index)
        name = item.get("type")
        if not isinstance(name, str) or name not in OP_TYPES:
            raise InvalidRequest(
                f"`type` must be one of: {', '.join(OP_TYPES)}.", field="type", opIndex=index
            )
        try:
            ops.append(OP_TYPES[name].model_validate(item))
        except ValidationError as error:
            raise _invalid(name, error, index) from None
    return ops


def changes_text(op: Op) -> bool:
    """Whether the op may change the text directly."""
    if isinstance(op, SuggestionAdd):
        return op.status == "accepted"
    if isinstance(op, RewriteApply):
        return not op.as_suggestions
    return isinstance(op, DirectEdit | DocumentSet | SuggestionAccept)


def needs_editor(op: Op) -> bool:
    return changes_text(op) or op.type == "suggestion.reject"


def _invalid(op_type: str, error: ValidationError, index: int) -> InvalidRequest:
    first = error.errors(include_url=False, include_input=False)[0]
    path = [ascii(part)[:60].strip("'") for part in first["loc"]]
    if "occurrence" in path and first["type"] != "extra_forbidden":
        path = path[: path.index("occurrence") + 1]
        problem = "must be a number from 0, `first` or `last`"
    elif first["type"] == "missing":
        problem = "is missing"
    elif first["type"] == "extra_forbidden":
        problem = "is not a field of this op"
        if path == ["occurrence"]:
            problem += "; put it in `target: {anchor, occurrence}`"
    elif first["type"] == "value_error":
        problem = first["msg"].removeprefix("Value error, ")
    elif first["type"] == "string_unicode":
        problem = "holds a lone surrogate (half of a character)"
    elif first["type"] == "model_type":
        problem = "must be an object"
    else:
        problem = f"is not valid ({first['msg']})"
    facts: dict[str, Any] = {"opIndex": index}
    if path:
        facts["field"] = ".".join(path)
        problem = f"`{facts['field']}` {problem}"
    return InvalidRequest(f"In `{op_type}`, {problem}.", **facts)
