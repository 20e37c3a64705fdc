// Seeded sessions of random keys and commands in tables and lists. Every word is unique, so that it
// can be followed through the session and into the export.
import { syntaxTree } from "@codemirror/language";
import * as Y from "yjs";
import { cellAt, RULE } from "../src/structure/grid";
import { isBare } from "../src/structure/items";
import { Binding, binding } from "../src/text/binding";
import { draftsField } from "../src/text/draft";
import { COMMANDS, Typist } from "./typist";

const TEXTS = [
  "W\n\n| W | W | W |\n|---|:-:|---|\n| W | W W | W |\n|  | W |  |\n\nW W\n",
  "|W|W|\n|-|-|\n|W|W|\n|W|",
  "W\n\nW | W\n--- | ---\nW | W\nW | W\n\nW",
  "> W\n>\n> | W | W |\n> |---|---|\n> | W | W |\n\nW\n",
  "W\r\n\r\n| W | W |\r\n|---|---|\r\n| W | W |\r\n\r\nW\r\n",
  "- W\n\n  | W | W |\n  |---|---|\n  | W | W |\n\n- W\n",
  "W\n\n1. W\n2. W W\n   1. W\n   2. W\n3. W\n\nW\n",
  "- W\n  - W W\n    - W\n  - W\n- [ ] W\n- W",
  "8. W\n9. W\n   - W\n   - W\n10. W\n",
  "> 1. W\n> 1. W\n>    * W\n> 1. W\n\nW",
  "* W\n\t* W\n\t* W\n* W\n",
];

const KEYS = ["Enter", "Shift-Enter", "Tab", "Shift-Tab", "Backspace", "Delete"];
const MOVES = ["Left", "Right", "Home", "End", "ArrowUp", "ArrowDown"];
/** In a list, these would be markdown that the person chose to write. */
const IN_CELLS = ["|", "\\", " ", "- ", "# ", "> ", "1. "];
const TOOLS = Object.keys(COMMANDS);
export const TRAVELS = ["undo", "redo"];
/** The place of a word in a link's address, which is in no export's text. */
export const ADDRESS = "address";

globalThis.getSelection = () => null;

/** With the editor's own binding to a shared text, and so with its undo. No pause ends a step. */
function typistWithUndo(text) {
  const shared = new Y.Doc().getText();
  shared.insert(0, text);
  const typist = new Typist(text, [draftsField, binding(shared)]);
  typist.plugin = () => null;
  typist.binding = new Binding(typist);
  typist.binding.history.captureTimeout = Infinity;
  return typist;
}

export const WORD = /w\d{3}q/g;

/** Where the editor draws each word: its quotes, its items with their numbers, and its cell. */
export function placesOf(state) {
  const places = {};
  for (const { 0: word, index } of state.doc.toString().matchAll(WORD)) {
    const path = [];
    for (let node = syntaxTree(state).resolve(index, 1); node; node = node.parent) {
      if (node.name === "Blockquote") path.unshift("quote");
      if (/Heading/.test(node.name)) path.unshift("heading");
      if (/^(FencedCode|CodeBlock)$/.test(node.name)) path.unshift("code");
      if (node.name !== "ListItem") continue;
      const before = node.parent.getChildren("ListItem").filter(({ from }) => from < node.from);
      path.unshift(`${node.parent.name === "OrderedList" ? "ol" : "ul"} ${before.length}`);
    }
    const place = cellAt(state, index + 1);
    if (place) path.push(place.row === RULE ? "rule" : `cell ${place.row} ${place.column}`);
    const inner = syntaxTree(state).resolve(index, 1);
    const hidden = /^(URL|LinkTitle)$/.test(inner.name) && inner.parent.name === "Link";
    places[word] = hidden ? ADDRESS : path.join(", ");
  }
  return places;
}

/** Yields what each step did. */
export function* session(seed, steps) {
  let value = seed * 7919 + 1;
  const below = (limit) => {
    value = (value * 48_271) % 2_147_483_647;
    return Math.floor(value / 64) % limit;
  };
  const pick = (choices) => choices[below(choices.length)];
  let words = 100;
  const word = () => `w${++words}q`;
  const typist = typistWithUndo(TEXTS[seed % TEXTS.length].replaceAll("W", word));
  const anywhere = () => below(typist.state.doc.length + 1);
  typist.select(anywhere());
  for (let step = 0; step < steps; step++) {
    const [before, shown] = [typist.state, typist.shown];
    const { from, to, head } = before.selection.main;
    const inCell = cellAt(before, from) && cellAt(before, to);
    const key = pick([
      "word",
      "word",
      "word",
      "click",
      "click",
      "drag",
      "paste",
      ...KEYS,
      pick(MOVES),
      pick(MOVES),
      pick(TOOLS),
      pick(TOOLS),
      pick(TOOLS),
      "undo",
      pick(TRAVELS),
      inCell ? pick(IN_CELLS) : "word",
    ]);
    const typed = { word: () => word(), paste: () => (inCell ? `${word()}|\n${word()}` : word()) }[
      key
    ]?.();
    if (key === "click") typist.select(anywhere());
    else if (key === "drag")
      typist.select(head, Math.max(0, Math.min(head + below(50) - 25, before.doc.length)));
    else if (key === "paste") typist.type(typed, "input.paste");
    else if (TRAVELS.includes(key)) typist.binding.travel(key);
    else typist.press(typed ?? key);
    const { state } = typist;
    // An item with no words yet has nothing to lose, and is mended when the caret leaves it.
    const unfinished = isBare(state.doc.lineAt(state.selection.main.head));
    const story = `seed ${seed}, step ${step}: ${key} in\n${shown}\ngave\n${typist.shown}`;
    const { binding } = typist;
    yield {
      binding,
      key,
      typed,
      before,
      state,
      unfinished,
      story,
      refused: typist.refusals.splice(0),
    };
  }
}
