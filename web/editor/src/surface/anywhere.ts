// The Ctrl+Alt keys that work wherever the focus is, and in any keyboard layout.

type Press = Pick<
  KeyboardEvent,
  "key" | "keyCode" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey" | "getModifierState"
>;

/** What a key of a Cyrillic, Greek, Arabic or other such layout has printed on it. */
const OTHER_SCRIPT = /^[^\p{sc=Latin}\p{sc=Common}\p{sc=Inherited}]+$/u;

/** Its CodeMirror name, if it is made with those two modifiers and types nothing. */
export function chordOf(press: Press, platform: string): string | undefined {
  const { key, keyCode, ctrlKey, metaKey, altKey, shiftKey } = press;
  const isMac = /Mac|iPhone|iPad/.test(platform);
  if (!altKey || metaKey !== isMac || ctrlKey === isMac) return undefined;
  // Firefox on a Mac calls Option that too, but nothing is typed with ⌘.
  if (!isMac && press.getModifierState("AltGraph")) return undefined;
  if (key === "Enter" || key === "Backspace") return shiftKey ? undefined : `Mod-Alt-${key}`;
  // Shift may be added, for a layout in which the key types something without it.
  if (/^[a-z]$/i.test(key)) return `Mod-Alt-${key.toLowerCase()}`;
  // Windows takes Ctrl+Alt for AltGr, so there a "µ" or an "ś" is being typed.
  if (platform.startsWith("Win") && !OTHER_SCRIPT.test(key)) return undefined;
  const letter = String.fromCharCode(keyCode);
  return /[A-Z]/.test(letter) ? `Mod-Alt-${letter.toLowerCase()}` : undefined;
}

export function listenAnywhere(
  text: HTMLElement | undefined,
  find: (key: string) => (() => void) | undefined,
) {
  const listener = (event: KeyboardEvent) => {
    // CodeMirror takes in what was typed as it sees a key. Any other box could act on an Enter.
    const isEarly = event.eventPhase === Event.CAPTURING_PHASE;
    if (isEarly === Boolean(text?.contains(event.target as Node))) return;
    const key = chordOf(event, navigator.platform);
    const run = key && find(key);
    if (!run || event.isComposing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  for (const capture of [true, false]) addEventListener("keydown", listener, capture);
}
