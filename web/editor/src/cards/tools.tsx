// Edit and Delete, under what someone has said.
import { LOCAL } from "../lib/marks";
import { withPart } from "../ui/lazy";
import type { Said } from "./mending";

export function Tools(said: Said) {
  const { actions, mark, reply } = said;
  if (!actions.canComment || (reply ? !reply.id : mark.id.startsWith(LOCAL))) return null;
  const isOwn = actions.store.isOwn(reply ?? mark);
  const canEdit = isOwn && (reply ?? mark).text;
  const canDelete =
    (isOwn || actions.canEdit) && (reply || mark.kind === "comment" || "settledAt" in mark);
  const tool = (label: string, name: "edit" | "remove") => (
    <button
      type="button"
      onClick={({ currentTarget }) =>
        withPart(
          () => import("./mending"),
          (part) => part[name](said, currentTarget),
        )
      }
    >
      {label}
    </button>
  );
  return canEdit || canDelete ? (
    <div class="card-tools">
      {canEdit && tool("Edit", "edit")}
      {canDelete && tool("Delete", "remove")}
    </div>
  ) : null;
}
