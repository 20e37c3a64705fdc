"""Plans a batch of ops. Each in turn is checked for its role, resolved, decided and recorded."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from coedit_engine.errors import Forbidden, InvalidRef, Refusal, TooLarge
from coedit_engine.ops import OP_TYPES, DirectEdit, Op, Range, position_bytes
from coedit_engine.planning import (  # noqa: F401 (they hold the planners)
    editing,
    marking,
    reopening,
    rewriting,
    settling,
    streaming,
    threads,
)
from coedit_engine.planning.context import Context, Needs, Plan
from coedit_engine.planning.draft import Draft, planner
from coedit_engine.planning.grouping import count_groups, some_group_breaks_table
from coedit_engine.planning.refs import StableRef, parse_ref
from coedit_engine.planning.tables import damaged

if _unplanned := [name for name, model in OP_TYPES.items() if model not in planner.registry]:
    raise TypeError(f"These ops have no planner: {', '.join(_unplanned)}.")


def needs(ops: Sequence[Op]) -> Needs:
    """Marks, ranges and refs are found by their fields, however deep in an op."""
    wanted = Needs(base_text=any(op.merges for op in ops))
    wanted.base_revision = any(op.is_verdict for op in ops)
    for name, value in (field for op in ops for field in _fields(op)):
        if isinstance(value, Range):
            wanted.positions |= {position_bytes(value.start), position_bytes(value.end)}
            wanted.seen_ranges |= {value} if value.seen else set()
        elif name == "mark_id":
            wanted.marks.add(value)
        elif name == "stream_id":
            wanted.streams.add(value)
        elif name == "change_id":
            wanted.marks.add(value)
            wanted.changes = wanted.base_revision = True
        elif name == "ref" or name.endswith("_ref"):
            with suppress(InvalidRef):  # it is refused in its turn
                if isinstance(parsed := parse_ref(value), StableRef):
                    wanted.characters.add(parsed.character)
    return wanted


def _fields(model: BaseModel) -> Iterator[tuple[str, Any]]:
    for name, value in vars(model).items():
        if value:
            yield name, value
            yield from _fields(value) if isinstance(value, BaseModel) else ()


def plan(ops: Sequence[Op], context: Context) -> Plan:
    """Raises the first refusal, with `opIndex` and, once the op has resolved, `target`."""
    if len(ops) > context.limits.max_batch_ops:
        raise TooLarge("The number of ops", "max_batch_ops", context.limits.max_batch_ops)
    draft = Draft(context)
    try:
        planned = _in_turn(ops, draft)
    except Refusal:
        if as_given := _as_given(ops, draft, evenly=False):
            return as_given
        raise
    return _as_given(ops, draft, evenly=True) or planned


def _as_given(ops: Sequence[Op], tried: Draft, *, evenly: bool) -> Plan | None:
    """Edits that would each break a table may leave it whole together, as in adding a column."""
    if tried.mended:
        with suppress(Refusal):
            planned = _in_turn(ops, draft := Draft(tried.context, literal=True))
            if some_group_breaks_table(draft, evenly=evenly):
                return None
            return None if damaged(tried.context.text, planned.text, evenly=evenly) else planned
    return None


def _in_turn(ops: Sequence[Op], draft: Draft) -> Plan:
    count_groups(draft, ops)
    for index, op in enumerate(ops):
        plan_one(op, index, draft)
    if edits := [op for op in ops if isinstance(op, DirectEdit)]:
        by_block = all(op.by_block for op in edits)
        operations = [{"type": op.type} for op in edits]
        draft.emit("agent.edit.v2" if by_block else "agent.edit", operations=operations)
    return draft.plan


def plan_one(op: Op, index: int, draft: Draft) -> None:
    draft.target = None
    try:
        if not draft.context.may_edit and op.needs_editor:
            raise Forbidden(
                f"This `{op.type}` needs the editor role. This link can comment and suggest.",
                requiredRole="editor",
            )
        result = planner(op, draft) or {}
        draft.plan.results.append(result | ({"ignored": dict(op.ignored)} if op.ignored else {}))
    except Refusal as refusal:
        refusal.facts["opIndex"] = index
        if draft.target is not None:
            refusal.facts["target"] = draft.target
        raise
    draft.plan.targets.append(draft.target or "")
    draft.plan.event_ends.append(len(draft.plan.events))
