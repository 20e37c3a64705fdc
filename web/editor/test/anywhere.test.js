// What browsers report for a key with Ctrl+Alt, or ⌘⌥, in several layouts.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { chordOf } from "../src/surface/anywhere";

const CASES = [
  ["English", "Win32", "Control Alt", "j", "J", "j"],
  ["Russian", "Win32", "Control Alt", "о", "J", "j"],
  ["Greek", "Win32", "Control Alt", "μ", "M", "m"],
  ["Thai, whose key is a tone mark", "Win32", "Control Alt", "\u0e48", "J", "j"],
  ["Russian", "Linux x86_64", "Control Alt", "л", "K", "k"],
  ["Dvorak", "Linux x86_64", "Control Alt", "j", "C", "j"],
  ["German, which types the micro sign", "Win32", "Control Alt", "µ", "M", undefined],
  ["German, with Shift", "Win32", "Control Alt Shift", "M", "M", "m"],
  ["Polish", "Win32", "Control Alt", "ś", "S", undefined],
  ["a dead key", "Win32", "Control Alt", "Dead", "J", undefined],
  ["a Hebrew point", "Win32", "Control Alt AltGraph", "\u05bc", "S", undefined],
  ["Backspace", "Win32", "Control Alt", "Backspace", "\b", "Backspace"],
  [
    "Backspace with AltGr still down",
    "Win32",
    "Control Alt AltGraph",
    "Backspace",
    "\b",
    undefined,
  ],
  ["Command and Option", "MacIntel", "Meta Alt", "µ", "M", "m"],
  ["Command and Option in Firefox", "MacIntel", "Meta Alt AltGraph", "∆", "J", "j"],
  ["Option alone", "MacIntel", "Alt", "µ", "M", undefined],
  ["Control and Option, as for VoiceOver", "MacIntel", "Control Alt", "j", "J", undefined],
];

for (const [layout, platform, held, key, letter, command] of CASES) {
  test(`${layout} on ${platform} is ${command ? "a command" : "left alone"}`, () => {
    const isHeld = (name) => held.split(" ").includes(name);
    const press = {
      key,
      keyCode: letter.charCodeAt(0),
      ctrlKey: isHeld("Control"),
      metaKey: isHeld("Meta"),
      altKey: isHeld("Alt"),
      shiftKey: isHeld("Shift"),
      getModifierState: isHeld,
    };
    equal(chordOf(press, platform), command && `Mod-Alt-${command}`);
  });
}
