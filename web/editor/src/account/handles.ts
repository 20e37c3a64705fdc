// Which members a half-typed mention may mean.
import type { Account } from "../lib/server";

const MOST = 6;
const MENTION = /(?:(?<![\p{L}\p{N}_@/`.-])|(?<=@[\w.-]+ ?\/))@([\p{L}\p{N}_.-]*)$/u;

/** An `@` inside a word, as in a mail address, begins none. In `@ann/@bo` both do. */
export function mentionAt(text: string, caret: number) {
  const typed = MENTION.exec(text.slice(0, caret))?.[1];
  return typed === undefined ? undefined : { from: caret - typed.length - 1, typed };
}

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** By the start of the handle, and then by the start of a word of the name. */
export function matching(all: (Account & { disabled?: boolean })[], typed: string): Account[] {
  const members = all.filter(({ disabled }) => !disabled);
  const start = plain(typed);
  const byHandle = members.filter(({ handle }) => plain(handle).startsWith(start));
  byHandle.sort((a, b) => a.handle.localeCompare(b.handle));
  const byName = members.filter(({ name }) => ` ${plain(name)}`.includes(` ${start}`));
  return [...new Set([...byHandle, ...byName])].slice(0, MOST);
}
