// The commands of a table's menu.
import type { Command } from "@codemirror/view";
import { Signal } from "../lib/signal";
import { tableAt } from "../structure/grid";
import * as table from "../structure/tables";
import { command, insertTable } from "./formatting";

export const ADDING = {
  "Add row above": command(table.addRowAbove),
  "Add row below": command(table.addRowBelow),
  "Add column before": command(table.addColumnBefore),
  "Add column after": command(table.addColumnAfter),
};

export const ALIGNING = {
  left: command(table.alignColumn("left")),
  center: command(table.alignColumn("center")),
  right: command(table.alignColumn("right")),
};

export const DELETING = {
  "Delete row": command(table.removeRow),
  "Delete column": command(table.removeColumn),
  "Delete table": command(table.removeTable),
};

export const tableMenuWanted = new Signal();

/** Makes a table, or opens the menu of the one that the caret is in. */
export const tableOrMenu: Command = (view) => {
  if (!tableAt(view.state, view.state.selection.main.head)) return insertTable(view);
  tableMenuWanted.emit();
  return true;
};
