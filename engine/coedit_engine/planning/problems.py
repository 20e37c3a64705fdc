"""All that is wrong with a refused batch, so that its sender can mend it in one go."""

from collections.abc import Sequence

from coedit_engine.errors import Refusal, TooLarge
from coedit_engine.ops import Op
from coedit_engine.planning.context import Context
from coedit_engine.planning.draft import Draft
from coedit_engine.planning.grouping import count_groups, some_group_breaks_table
from coedit_engine.planning.plan import plan_one
from coedit_engine.planning.tables import damaged

MOST_PROBLEMS = 100
_FEWEST_PROBLEMS = 10
_SEARCHED = 10_000_000  # characters in all, as each miss searches the text for what is near
_CANDIDATES = 5


def with_problems(first: Refusal, batch: Sequence[Op | Refusal], context: Context) -> Refusal:
    """The batch's refusal, with `problems`. An op that could not be read is there as its refusal.

    Each op is judged as if the refused ones before it had been left out.
    """
    faults, unchecked = _faults(batch, draft := Draft(context))
    if draft.mended:
        # Edits that leave a table whole together are not to blame for another op's fault.
        as_given = _faults(batch, draft := Draft(context, literal=True))
        is_broken = some_group_breaks_table(draft, evenly=False)
        if as_given[0] and not (is_broken or damaged(context.text, draft.text, evenly=False)):
            faults, unchecked = as_given
            first = first if first in batch else faults[0]
    problems = [
        {"code": fault.code, "error": fault.message}
        | {name: v[:_CANDIDATES] if name == "candidates" else v for name, v in fault.facts.items()}
        for fault in faults or [first]
    ]
    first.facts |= {"problems": problems} | ({"unchecked": unchecked} if unchecked else {})
    return first


def _faults(batch: Sequence[Op | Refusal], draft: Draft) -> tuple[list[Refusal], int]:
    """And how many ops were left unchecked."""
    most = min(MOST_PROBLEMS, max(_FEWEST_PROBLEMS, _SEARCHED // (len(draft.text) + 1)))
    faults: list[Refusal] = []
    count_groups(draft, batch)
    for index, op in enumerate(batch):
        try:
            if isinstance(op, Refusal):
                faults.append(op)
            else:
                plan_one(op, index, draft)
        except Refusal as refusal:
            faults.append(refusal.with_traceback(None))
        # Past a limit, the draft's counts include what was refused.
        if len(faults) == most or (faults and isinstance(faults[-1], TooLarge)):
            return faults, len(batch) - index - 1
    return faults, 0
