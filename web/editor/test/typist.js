// A person at the editor's keys, on CodeMirror's state alone.
import { deleteGroupBackward, deleteGroupForward, standardKeymap } from "@codemirror/commands";
import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import * as format from "../src/commands/formatting";
import { ADDING, ALIGNING, DELETING } from "../src/commands/tables";
import { cellMoves } from "../src/preview/cells";
import { reflow } from "../src/preview/reflow";
import { refused } from "../src/structure/plans";
import { language } from "../src/syntax/language";
import { lines } from "../src/text/lines";

export const COMMANDS = {
  Bold: format.toggleBold,
  Italic: format.toggleItalic,
  Strike: format.toggleStrike,
  Code: format.toggleCode,
  Link: format.insertLink,
  Heading: format.toggleHeading(2),
  Bullets: format.toggleBullets,
  Numbers: format.toggleNumbers,
  Tasks: format.toggleTasks,
  Quote: format.toggleQuote,
  Table: format.insertTable,
  "Mod-Backspace": deleteGroupBackward,
  "Mod-Delete": deleteGroupForward,
  ...ADDING,
  ...ALIGNING,
  ...DELETING,
};

const extensions = [
  lines,
  keymap.of([
    { key: "Tab", run: format.indent, shift: format.outdent },
    // The keys that move by what is on the screen need a page.
    ...standardKeymap.filter(({ key }) => ["Enter", "Backspace", "Delete"].includes(key)),
  ]),
  language,
  reflow,
  cellMoves,
];

export class Typist {
  refusals = [];

  /** In the text, `‸` is the caret, and two of them are the ends of a selection. */
  constructor(text, more = []) {
    const [anchor, last] = [Math.max(0, text.indexOf("‸")), text.lastIndexOf("‸")];
    const selection = { anchor, head: Math.max(anchor, last - 1) };
    this.state = EditorState.create({
      doc: text.replaceAll("‸", ""),
      selection,
      extensions: [extensions, more],
    });
    this.dispatch({});
  }

  get text() {
    return this.state.doc.toString();
  }

  get shown() {
    const { from, to, empty } = this.state.selection.main;
    const { text } = this;
    return `${text.slice(0, from)}‸${empty ? "" : `${text.slice(from, to)}‸`}${text.slice(to)}`;
  }

  dispatch = (spec, ...more) => {
    const tr = spec.startState ? spec : this.state.update(spec, ...more);
    this.refusals.push(...tr.effects.filter((e) => e.is(refused)).map(({ value }) => value));
    // A page parses in its idle time.
    ensureSyntaxTree(tr.state, tr.state.doc.length, 60_000);
    this.state = tr.state.update({ filter: false }).state;
    this.binding?.update({ transactions: [tr] });
  };

  coordsAtPos() {
    return null;
  }

  select(anchor, head = anchor, userEvent = "select.pointer") {
    this.dispatch({ selection: { anchor, head }, userEvent });
  }

  /** Each is a key's or a command's name, or else text to type. */
  press(...keys) {
    for (const key of keys) {
      const { head } = this.state.selection.main;
      const step = { Left: -1, Right: 1 }[key];
      const beside = Math.max(0, Math.min(head + step, this.state.doc.length));
      if (step) this.select(beside, beside, "select");
      else if (key in COMMANDS) COMMANDS[key](this);
      else if (/^(Shift-)?(Enter|Tab|Backspace|Delete|Home|End|Arrow\w+)$/.test(key)) this.key(key);
      else for (const letter of key) this.type(letter);
    }
    return this;
  }

  type(text, userEvent = "input.type") {
    this.dispatch({ ...this.state.replaceSelection(text), userEvent });
  }

  key(name) {
    const bindings = this.state.facet(keymap).flat();
    const runs = bindings.map(({ key, run, shift }) =>
      key === name ? run : `Shift-${key}` === name ? shift : undefined,
    );
    runs.some((run) => run?.(this));
  }
}
