// What was deleted, to bring back or to erase.
import { useState } from "preact/hooks";
import { Refusal } from "../lib/api";
import { when } from "../lib/format";
import { displayName } from "../lib/people";
import type { Attempt } from "../ui/action";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { ActionButton, Field, Input, Unread } from "../ui/form";
import { useSignals } from "../ui/hooks";
import { useRead } from "../ui/requests";
import { matching } from "./matching";
import { asDocument, nameOf, tidied } from "./paths";
import type { Space } from "./space";

const MOST_LISTED = 100;

interface Trashed {
  id: string;
  path: string;
  kind: string;
  slug?: string;
  deletedAt: string;
  by?: string | null;
}

export const readTrash = async ({ api }: Space) =>
  (await api.get<{ entries: Trashed[] }>("trash")).entries;

/** If its path has been taken meanwhile, this asks for another. */
export async function restore(space: Space, { id, path, slug }: Trashed, attempt: Attempt) {
  const send = async (attempt: Attempt, to?: string) => {
    const done = `${to ?? path} was restored.`;
    await attempt.send(space.api, "POST", "restore", { id, path: to }, done);
    announce(done);
    await space.refresh();
  };
  try {
    await send(attempt);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "PATH_TAKEN")) throw error;
    ask({
      title: `Restore “${nameOf(path)}”`,
      text: "Something else has its place now. Give it another name.",
      confirm: "Restore",
      doing: "Restoring",
      input: { label: "Name", value: path },
      action: async (typed, attempt) => {
        const to = tidied(typed);
        if (!to) throw new Error("Give it a name.");
        await send(attempt, slug ? asDocument(to) : to);
      },
    });
  }
}

function TrashRow({ space, entry }: { space: Space; entry: Trashed }) {
  const { id, path, kind, deletedAt, by } = entry;
  const erase = () =>
    ask({
      title: `Erase “${nameOf(path)}” for good?`,
      text: "Its content, comments and history are erased. This cannot be undone.",
      confirm: "Erase",
      doing: "Erasing",
      action: async (_answer, attempt) => {
        const route = `trash/${encodeURIComponent(id)}`;
        await attempt.send(space.api, "DELETE", route, {}, `${path} was erased.`);
        await space.refresh();
      },
    });
  return (
    <li>
      <div class="grow">
        <bdi>{kind === "folder" ? `${path}/` : path}</bdi>
        <small>{`Deleted ${when(deletedAt)}${by ? ` by ${displayName(by)}` : ""}`}</small>
      </div>
      {space.canEdit && (
        <ActionButton
          doing="Restoring"
          aria-description={path}
          work={(attempt) => restore(space, entry, attempt)}
        >
          Restore
        </ActionButton>
      )}
      {space.role === "owner" && (
        <Button kind="quiet" aria-description={path} onClick={erase}>
          Erase
        </Button>
      )}
    </li>
  );
}

function Trash({ space }: { space: Space }) {
  useSignals([space.changed]);
  const { data, problem } = useRead(() => readTrash(space), [space.entries]);
  const [query, setQuery] = useState("");
  const isLong = (data?.length ?? 0) > MOST_LISTED;
  return (
    <div class="stack">
      <Unread problem={problem} />
      {(isLong || query) && (
        <Field label={`Find among ${data?.length}. The first ${MOST_LISTED} are listed.`}>
          <Input type="search" value={query} onValue={setQuery} />
        </Field>
      )}
      {data?.length === 0 && <p class="hint">The trash is empty.</p>}
      <ul class="items" aria-busy={!data && !problem ? true : undefined}>
        {matching(data ?? [], query, MOST_LISTED).map((entry) => (
          <TrashRow key={entry.id} space={space} entry={entry} />
        ))}
      </ul>
    </div>
  );
}

export function openTrash(space: Space): void {
  openDialog({ title: "Trash", textOnly: true }, () => <Trash space={space} />);
}
