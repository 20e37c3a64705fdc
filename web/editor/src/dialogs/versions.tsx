// The rows of the version history: who did what to the text, and when.
import type { Api, AuthorKind } from "../lib/api";
import { NameTag } from "../ui/person";
import type { Change } from "./diff";

interface Editor {
  by: string;
  kind: AuthorKind;
  did: "edit" | "suggestion" | "save" | "restore";
  version?: string;
}

export interface Row {
  /** Empty for the current text. */
  id: string;
  name: string | null;
  createdAt: string;
  editors: Editor[];
  /** Unlike that of any other row. */
  time: string;
  /** Of the current text: what its editors had changed when the list was read. */
  changes?: Change[];
}

interface Listing {
  versions: Omit<Row, "time">[];
  current: { updatedAt: string; editors: Editor[] } | null;
}

export const labelOf = ({ id, name, time }: Row) => (id ? name || time : "the current text");

/** With no `to`, up to the current text. */
export async function changesBetween(api: Api, from: string, to = ""): Promise<Change[]> {
  const query = new URLSearchParams({ from, ...(to && { to }) });
  return (await api.get<{ changes: Change[] }>(`diff?${query}`)).changes;
}

function timeOf(at: string, isClose: boolean): string {
  const [date, now] = [new Date(at), new Date()];
  return date.toLocaleString(undefined, {
    ...(date.getFullYear() !== now.getFullYear() && { year: "numeric" }),
    ...(date.toDateString() !== now.toDateString() && { month: "short", day: "numeric" }),
    hour: "numeric",
    minute: "2-digit",
    second: "2-digit",
    ...(isClose && { fractionalSecondDigits: 3 }),
  });
}

/** Newest first. `isBehind` says that the text has changes that no row shows. */
export async function readRows(api: Api): Promise<{ rows: Row[]; isBehind: boolean }> {
  let listing = await api.get<Listing>("versions");
  const newest = listing.versions.at(-1);
  let changes: Change[] | undefined;
  if (listing.current && newest) {
    changes = await changesBetween(api, newest.id);
    // Read after the changes, the list names all who made them, unless a version came between.
    listing = await api.get<Listing>("versions");
    if (listing.versions.at(-1)?.id !== newest.id) changes = undefined;
  }
  const { versions, current } = listing;
  if (current && changes) {
    const { updatedAt, editors } = current;
    versions.push({ id: "", name: null, createdAt: updatedAt, editors, changes });
  }
  const seconds = versions.map(({ createdAt }) => Math.floor(Date.parse(createdAt) / 1000));
  const rows = versions.map((version, i) => {
    const isClose = seconds.some((second, j) => j !== i && second === seconds[i]);
    return { ...version, time: timeOf(version.createdAt, isClose) };
  });
  return { rows: rows.reverse(), isBehind: Boolean(current && !changes) };
}

function deedOf({ did, version }: Editor, rows: Row[], isFirst: boolean): string {
  if (did === "suggestion") return "had a suggestion accepted";
  if (did === "save") return "saved the file";
  if (did === "edit") return isFirst ? "wrote the first text" : "edited";
  const restored = rows.find(({ id }) => id === version);
  if (!restored) return "restored a version";
  return `restored ${restored.name ? `“${restored.name}”` : `the version of ${restored.time}`}`;
}

interface RowProps {
  row: Row;
  rows: Row[];
  picked: boolean;
  onClick: () => void;
}

export function VersionRow({ row, rows, picked, onClick }: RowProps) {
  const name = row.id ? row.name : "Current text";
  return (
    <button type="button" aria-current={picked || undefined} onClick={onClick}>
      {name && <bdi class="version-name">{name}</bdi>}
      <time>{row.time}</time>
      {row.editors.map((editor) => (
        <small key={JSON.stringify(editor)}>
          <NameTag name={editor.by} kind={editor.kind} />{" "}
          {deedOf(editor, rows, row === rows.at(-1))}
        </small>
      ))}
    </button>
  );
}
