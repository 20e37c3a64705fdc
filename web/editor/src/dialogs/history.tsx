// Versions: compare any two word by word, name the present one, restore an old one.
import { useMemo, useState } from "preact/hooks";
import { type Api, Refusal } from "../lib/api";
import { when } from "../lib/format";
import { displayName } from "../lib/people";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { type Choices, Form, Input, Select, Submit, Unread } from "../ui/form";
import { useListener } from "../ui/hooks";
import { useAction, useRead } from "../ui/requests";
import { toast } from "../ui/toast";
import { type Change, Diff } from "./diff";

interface Version {
  id: string | number;
  name: string | null;
  revision: number;
  createdAt: string;
  authors: string[];
}

/** With no `other`, the version is compared with the current text. */
interface Pair {
  version: Version;
  other?: Version;
}

interface Session {
  session: { snapshotVersion: number };
}

const labelOf = ({ name, createdAt }: Version) => name || when(createdAt);

async function newestFirst(api: Api): Promise<Version[]> {
  const { versions } = await api.get<{ versions: Version[] }>("versions");
  return versions.reverse().sort((a, b) => b.revision - a.revision);
}

/** Always from the older to the newer, so that inserted means "added since". */
async function compare(api: Api, { version, other }: Pair): Promise<Change[]> {
  const [from, to] =
    other && other.revision < version.revision ? [other, version] : [version, other];
  const query = new URLSearchParams({ from: String(from.id), ...(to && { to: String(to.id) }) });
  return (await api.get<{ changes: Change[] }>(`diff?${query}`)).changes;
}

/** `restored` hears whether the person had cancelled by then. */
function askToRestore(page: Page, version: Version, restored: (cancelled: boolean) => void): void {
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

function VersionRow({
  version,
  current,
  onClick,
}: {
  version: Version;
  current: boolean;
  onClick: () => void;
}) {
  const { name, createdAt, authors } = version;
  const details = [name && when(createdAt), ...authors.map(displayName)];
  return (
    <button
      type="button"
      class={name ? "is-named" : undefined}
      aria-current={current || undefined}
      onClick={onClick}
    >
      <bdi>{labelOf(version)}</bdi>
      <small>{details.filter(Boolean).join(" · ")}</small>
    </button>
  );
}

function OtherVersion({
  versions,
  pair,
  onPick,
}: {
  versions: Version[];
  pair: Pair;
  onPick: (pair: Pair) => void;
}) {
  const others = versions.filter((other) => other !== pair.version);
  const choices: Choices<string> = others.map((other) => [String(other.id), labelOf(other)]);
  const pick = (id: string) =>
    onPick({ ...pair, other: others.find((other) => String(other.id) === id) });
  return (
    <Select
      label="Compare with"
      choices={[["", "the current text"], ...choices]}
      value={String(pair.other?.id ?? "")}
      onValue={pick}
    />
  );
}

function History({ page, close }: { page: Page; close: () => void }) {
  const { api, connection, surface } = page;
  const { canEdit } = surface.actions;
  const { data: versions, busy, problem, reload } = useRead(() => newestFirst(api));
  const [picked, pick] = useState<Pair>();
  // A list that has been read again starts at its newest version.
  const pair = useMemo(
    () =>
      picked && versions?.includes(picked.version)
        ? picked
        : versions?.[0] && { version: versions[0] },
    [versions, picked],
  );
  // The changes stay as they are under the reader's eyes, while others go on writing.
  const [behind, setBehind] = useState(false);
  useListener([surface.updated], ({ docChanged }) => docChanged && setBehind(true));
  const diff = useRead(async () => {
    setBehind(Boolean(connection.replica?.unsaved));
    return pair && compare(api, pair);
  }, [pair]);
  const restored = (cancelled: boolean) => {
    if (cancelled) return reload();
    close();
    toast("Version restored.");
  };
  return (
    <>
      <div class="history-side">
        {canEdit && <Naming page={page} onSaved={reload} />}
        <Unread problem={problem} />
        <div class="versions" aria-busy={busy}>
          {versions?.map((version) => (
            <VersionRow
              key={version.id}
              version={version}
              current={version === pair?.version}
              onClick={() => pick({ version })}
            />
          ))}
        </div>
      </div>
      <div class="history-main">
        {versions && pair && (
          <div class="row compare">
            <span>Compare with</span>
            <OtherVersion versions={versions} pair={pair} onPick={pick} />
            {canEdit && (
              <Button kind="primary" onClick={() => askToRestore(page, pair.version, restored)}>
                Restore this version
              </Button>
            )}
          </div>
        )}
        {behind && pair && !pair.other && (
          <div class="row">
            <p class="hint grow">The text has changes that are not shown here.</p>
            <Button onClick={diff.reload}>Compare again</Button>
          </div>
        )}
        <section class="diff" aria-label="Changes" aria-busy={diff.busy} tabIndex={0}>
          {versions?.length === 0 && (
            <p class="hint">No versions yet. One is kept after each pause in editing.</p>
          )}
          <Unread problem={diff.problem} />
          {diff.data && !diff.problem && <Diff key={diff.data} changes={diff.data} />}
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
