// The Review menu's items that settle many suggestions or comments at once.
import { count, keyLabel } from "../lib/format";
import type { Mark } from "../lib/marks";
import { changeViews } from "../redline/tracking";
import { type Placed, placedMarks } from "../review/placement";
import { type Scope, scopesOf } from "../review/scopes";
import type { Page } from "../surface/page";
import { ask } from "../ui/dialog";
import { MenuGroup, MenuItem } from "../ui/menu";
import { toast } from "../ui/toast";

const marksOf = (list: Placed[]) => list.map(({ mark }) => mark);

function Suggestions({ page, scope }: { page: Page; scope: Scope }) {
  const { marks: suggestions, label, leftOut } = scope;
  const { actions } = page.surface;
  // What "all" means is fixed as the menu opens. A suggestion reworded since then is left open.
  const { revision } = actions.store;
  const wording = ({ id, kind, source, content }: Mark) =>
    JSON.stringify([id, kind, source, content]);
  const all = count(suggestions.length, "suggestion");
  const rest = "The rest were outdated, overlapping, or changed or settled meanwhile.";
  const stillAcceptable = (among: Placed[]) => {
    const shown = new Set(marksOf(among).map(wording));
    const current = page.surface.view.state.field(placedMarks);
    return actions.acceptable(current.filter(({ mark }) => shown.has(wording(mark))));
  };
  const acceptNow = async (chosen: Placed[]) => {
    const accepted = await actions.settle("accept", marksOf(stillAcceptable(chosen)), revision);
    if (accepted === undefined) return;
    toast(
      accepted < suggestions.length
        ? `Accepted ${accepted} of ${all}. ${rest}`
        : `Accepted ${all}.`,
    );
  };
  const accept = () => {
    const chosen = stillAcceptable(suggestions);
    const left = suggestions.length - chosen.length;
    if (chosen.length === 0)
      return toast(
        "None can be accepted: they are outdated, or were changed or settled meanwhile.",
      );
    const why = `${left} ${left > 1 ? "stay" : "stays"} open, being outdated, overlapping or just changed. `;
    ask({
      title: `Accept ${left ? `${chosen.length} of ` : ""}${all}?`,
      text: `${left ? why : ""}The text changes for everyone. ${keyLabel("Mod-z")} takes it back.${leftOut}`,
      confirm: "Accept",
      action: () => void acceptNow(chosen),
    });
  };
  const reject = () =>
    ask({
      title: `Reject ${count(suggestions.length, "suggestion")}?`,
      text: `The text stays as it is. They can be reopened from the record.${leftOut}`,
      confirm: "Reject",
      action: () => void actions.settle("reject", marksOf(suggestions)),
    });
  return (
    <MenuGroup>
      <MenuItem label={`Accept ${label()}`} run={accept} />
      <MenuItem label={`Reject ${label()}`} run={reject} />
    </MenuGroup>
  );
}

function Comments({ page, scope }: { page: Page; scope: Scope }) {
  const resolve = () =>
    ask({
      title: `Resolve ${count(scope.marks.length, "comment")}?`,
      text: `${keyLabel("Mod-z")} takes it back.${scope.leftOut}`,
      confirm: "Resolve",
      action: () => void page.surface.actions.settle("resolve", marksOf(scope.marks)),
    });
  return (
    <MenuGroup>
      <MenuItem label={`Resolve ${scope.label("comments")}`} run={resolve} />
    </MenuGroup>
  );
}

export function BulkItems({ page }: { page: Page }) {
  const { view, actions } = page.surface;
  if (!actions.canEdit) return null;
  const changes = scopesOf(view.state, "change");
  const Changes = changes.length > 0 && changeViews()?.Bulk;
  const [comments] = scopesOf(view.state, "comment");
  return (
    <>
      {Changes && changes.map((scope) => <Changes actions={actions} scope={scope} />)}
      {scopesOf(view.state, "suggestion").map((scope) => (
        <Suggestions page={page} scope={scope} />
      ))}
      {comments && <Comments page={page} scope={comments} />}
    </>
  );
}
