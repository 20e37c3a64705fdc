// Every command with a key. The keymap, the toolbar, the menus and the help all read this table.
import type { Command, EditorView } from "@codemirror/view";
import { openFind } from "../commands/finding";
import * as format from "../commands/formatting";
import { tableOrMenu } from "../commands/tables";
import { pickFiles } from "../paste/paste";
import { followLinkAtCaret } from "../preview/links";
import type { Actions } from "../review/actions";
import { redoSuggestion, undoSuggestion } from "../review/suggesting";
import type { Connection } from "../sync/connection";
import { saveState } from "../sync/saving";
import { redoEdit, undoEdit } from "../text/binding";
import { announce } from "../ui/announce";
import { MODE_NAMES, type Mode, type Options } from "./options";

export interface Shortcut {
  label: string;
  key: string;
  run: Command;
}

const shortcut = (label: string, key: string, run: Command): Shortcut => ({ label, key, run });

function always(label: string, key: string, action: () => unknown): Shortcut {
  return shortcut(label, key, () => {
    action();
    return true;
  });
}

/** What the commands act on. */
interface Target {
  view: EditorView;
  actions: Actions;
  mode: Mode;
  options: Options;
  set(options: Partial<Options>): void;
}

export function shortcutsOf(surface: Target, connection: Connection) {
  const { actions, view } = surface;
  return {
    Writing: {
      bold: shortcut("Bold", "Mod-b", format.toggleBold),
      italic: shortcut("Italic", "Mod-i", format.toggleItalic),
      strike: shortcut("Strikethrough", "Mod-Shift-x", format.toggleStrike),
      code: shortcut("Code", "Mod-e", format.toggleCode),
      link: shortcut("Link", "Mod-k", format.insertLink),
      title: shortcut("Heading 1", "Mod-Alt-1", format.toggleHeading(1)),
      heading: shortcut("Heading 2", "Mod-Alt-2", format.toggleHeading(2)),
      subheading: shortcut("Heading 3", "Mod-Alt-3", format.toggleHeading(3)),
      numbers: shortcut("Numbered list", "Mod-Shift-7", format.toggleNumbers),
      bullets: shortcut("Bulleted list", "Mod-Shift-8", format.toggleBullets),
      task: shortcut("Task list", "Mod-Shift-9", format.toggleTasks),
      quote: shortcut("Quote", "Mod-Shift-.", format.toggleQuote),
      table: shortcut("Table", "Mod-Alt-4", tableOrMenu),
      image: shortcut("Image or file", "Mod-Alt-5", pickFiles),
      tick: shortcut("Tick a task", "Mod-Enter", format.tickTask),
      indent: shortcut("Indent, or next cell", "Tab", format.indent),
      outdent: shortcut("Outdent, or previous cell", "Shift-Tab", format.outdent),
      undo: shortcut("Undo", "Mod-z", () =>
        actions.travel("undo", () => undoSuggestion(view) || undoEdit(view)),
      ),
      redo: shortcut("Redo", "Mod-Shift-z", () =>
        actions.travel("redo", () => redoSuggestion(view) || redoEdit(view)),
      ),
    },
    Reviewing: {
      comment: always("Comment", "Mod-Alt-m", () => actions.comment()),
      next: always("Next comment or suggestion", "Mod-Alt-j", () => actions.step(1)),
      previous: always("Previous comment or suggestion", "Mod-Alt-k", () => actions.step(-1)),
      accept: always("Accept, resolve or keep", "Mod-Alt-Enter", () =>
        actions.settleActive(["accept", "resolve", "keep"]),
      ),
      reject: always("Reject, withdraw or revert", "Mod-Alt-Backspace", () =>
        actions.settleActive(["reject", "withdraw", "revert"]),
      ),
      reply: always("Reply", "Mod-Alt-r", () => actions.reply()),
      suggest: always("Switch between editing and suggesting", "Mod-Alt-s", () => {
        surface.set({ mode: surface.mode === "suggesting" ? "editing" : "suggesting" });
        announce(MODE_NAMES[surface.mode]);
      }),
    },
    Reading: {
      find: shortcut("Find and replace", "Mod-f", openFind),
      source: always("Markdown source", "Mod-/", () => {
        surface.set({ source: !surface.options.source });
        announce(surface.options.source ? "Markdown source" : "Live preview");
      }),
      outline: always("Outline", "Mod-Alt-o", () =>
        surface.set({ outline: !surface.options.outline }),
      ),
      follow: shortcut("Open the link at the caret", "Alt-Enter", followLinkAtCaret),
      // Saving needs no key, and the browser would offer to save the page.
      saved: always("Have a screen reader say the save state", "Mod-s", () =>
        announce(saveState(connection)),
      ),
    },
  };
}
