// Versions: see what each changed, compare any two, name the present one, restore an old one.
import { useState } from "preact/hooks";
import { type Api, Refusal } from "../lib/api";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { type Choices, Form, Input, Select, Submit, Unread } from "../ui/form";
import { useListener } from "../ui/hooks";
import { useAction, useRead } from "../ui/requests";
import { toast } from "../ui/toast";
import { type Change, Diff } from "./diff";
import { changesBetween, labelOf, type Row, readRows, VersionRow } from "./versions";

/** In place of a version's id: whichever came before the one that is picked. */
const BEFORE = "-";

interface Session {
  session: { snapshotVersion: number };
}

/** Always from the older to the newer, so that inserted means "added since". */
async function compare(api: Api, rows: Row[], row: Row, other: string): Promise<Change[]> {
  const at = rows.indexOf(row);
  if (other === BEFORE) {
    const before = rows[at + 1];
    if (before) return row.changes ?? changesBetween(api, before.id, row.id);
    const { markdown } = await api.get<{ markdown: string }>(`versions/${row.id}`);
    return markdown ? [{ op: "insert", text: markdown }] : [];
  }
  const isOlder = other && rows.findIndex(({ id }) => id === other) > at;
  return isOlder ? changesBetween(api, other, row.id) : changesBetween(api, row.id, other);
}

/** `restored` hears whether the person had cancelled by then. */
function askToRestore(page: Page, version: Row, restored: (cancelled: boolean) => void): void {
  const { api, connection } = page;
  const path = `versions/${version.id}/restore`;
  const done = "The version was restored. The text before it is in the version history.";
  const send = (attempt: Attempt, baseRevision?: number) =>
    attempt.send(api, "POST", path, { by: connection.name, baseRevision }, done);
  // A request can be held up on its way for long after Cancel. With a base, it then cannot
  // wipe what was typed meanwhile. A retry keeps the base, to be the same request.
  let base: number | undefined;
  ask({
    title: `Restore “${labelOf(version)}”?`,
    text: "The text goes back to this version for everyone. The current text is kept as a version, so you can return to it.",
    confirm: "Restore",
    doing: "Restoring the version",
    action: async (_answer, attempt) => {
      await everythingSaved(page, attempt.signal);
      base ??= (await api.get<Session>("collab-session", attempt.signal)).session.snapshotVersion;
      try {
        await send(attempt, base);
      } catch (error) {
        if (!(error instanceof Refusal && error.code === "STALE_BASE")) throw error;
        // Someone else is writing, which must not keep a restore out.
        await send(attempt);
      }
      restored(attempt.signal.aborted);
    },
  });
}

function Naming({ page, onSaved }: { page: Page; onSaved: () => void }) {
  const [name, setName] = useState("");
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    const body = { name: name.trim(), by: page.connection.name };
    await everythingSaved(page, attempt.signal);
    await attempt.send(page.api, "POST", "versions", body, "The version was saved.");
    setName("");
    onSaved();
  };
  return (
    <Form class="row" busy={busy} onSubmit={() => run({ doing: "Saving the version", work })}>
      <Input
        aria-label="Version name"
        placeholder="Name this version"
        required
        value={name}
        onValue={setName}
      />
      <Submit>Save</Submit>
    </Form>
  );
}

function History({ page, close }: { page: Page; close: () => void }) {
  const { api, connection, surface } = page;
  const { canEdit } = surface.actions;
  // The changes stay as they are under the reader's eyes, while others go on writing.
  const [behind, setBehind] = useState(false);
  useListener([surface.updated], ({ docChanged }) => docChanged && setBehind(true));
  const { data, busy, problem, reload } = useRead(() => {
    setBehind(Boolean(connection.replica?.unsaved));
    return readRows(api);
  });
  const rows = data?.rows ?? [];
  const [picked, pick] = useState<{ id: string; other: string }>();
  const row = rows.find(({ id }) => id === picked?.id) ?? rows[0];
  const others: Choices<string> = [
    [BEFORE, "the version before"],
    ...(row?.id ? ([["", "the current text"]] as Choices<string>) : []),
    ...rows
      .filter((each) => each.id && each !== row)
      .map((each): [string, string] => [each.id, labelOf(each)]),
  ];
  const other =
    others.find(([id]) => row?.id === picked?.id && id === picked?.other)?.[0] ?? BEFORE;
  const diff = useRead(async () => row && compare(api, rows, row, other), [row, other]);
  const before = row && rows[rows.indexOf(row) + 1];
  const fromNewest = () => {
    pick(undefined);
    reload();
  };
  const restore = (version: Row) =>
    askToRestore(page, version, (cancelled) => {
      if (cancelled) return fromNewest();
      close();
      toast("Version restored.");
    });
  return (
    <>
      <div class="history-side">
        {canEdit && <Naming page={page} onSaved={fromNewest} />}
        <Unread problem={problem} />
        <div class="versions" aria-busy={busy}>
          {rows.map((each) => (
            <VersionRow
              key={each.id}
              row={each}
              rows={rows}
              picked={each === row}
              onClick={() => pick({ id: each.id, other: BEFORE })}
            />
          ))}
        </div>
      </div>
      <div class="history-main">
        {row && (
          <div class="row compare">
            <span>Compare with</span>
            <Select
              label="Compare with"
              choices={others}
              value={other}
              onValue={(other) => pick({ id: row.id, other })}
            />
            <div class="row end grow">
              {canEdit && before && other === BEFORE && (
                <Button onClick={() => restore(before)}>Restore the version before</Button>
              )}
              {canEdit && row.id && (
                <Button onClick={() => restore(row)}>Restore this version</Button>
              )}
            </div>
          </div>
        )}
        {(behind || data?.isBehind) && (
          <div class="row">
            <p class="hint grow">The text has changes that are not shown here.</p>
            <Button onClick={reload}>Compare again</Button>
          </div>
        )}
        <section class="diff" aria-label="Changes" aria-busy={diff.busy} tabIndex={0}>
          {data && !row && (
            <p class="hint">No versions yet. One is kept after each pause in editing.</p>
          )}
          <Unread problem={diff.problem} />
          {/* The last row's changes must not pass for this one's while those are fetched. */}
          {diff.data && !diff.problem && !diff.busy && <Diff key={diff.data} changes={diff.data} />}
        </section>
      </div>
    </>
  );
}

export function openHistory(page: Page): void {
  openDialog({ title: "Version history", class: "history" }, (close) => (
    <History page={page} close={close} />
  ));
}
