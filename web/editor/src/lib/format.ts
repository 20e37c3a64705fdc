import { characterStart } from "./characters";

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** In units of 1,024, as the server's limits are. */
export function fileSize(bytes: number): string {
  if (bytes < 1024) return count(bytes, "byte");
  if (bytes < 1000 * 1024) return `${Math.round(bytes / 1024)} KB`;
  return `${(bytes / 1024 ** 2).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, characterStart(text, length))}…`;
}

/** The time alone for today, with the date before that. */
export function when(at: string | number): string {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? {} : ({ month: "short", day: "numeric" } as const);
  return date.toLocaleString(undefined, { ...day, hour: "numeric", minute: "2-digit" });
}

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);

/** A CodeMirror key name, as this platform's menus write it. */
export function keyLabel(key: string): string {
  const names: Record<string, string> = IS_MAC
    ? { Mod: "⌘", Alt: "⌥", Shift: "⇧", Enter: "↩", Backspace: "⌫" }
    : { Mod: "Ctrl" };
  const parts = key
    .split("-")
    .map((part) => names[part] ?? part.replace(/^.$/, part.toUpperCase()));
  return parts.join(IS_MAC ? "" : "+");
}
