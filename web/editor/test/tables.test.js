// Edits to a table's shape.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { markdownLanguage } from "@codemirror/lang-markdown";
import { EditorState } from "@codemirror/state";
import { fillCells } from "../src/structure/tables";

function filled(doc, words, grid) {
  const state = EditorState.create({ doc, extensions: markdownLanguage });
  const spec = fillCells(state, doc.indexOf(words), grid);
  return spec && state.update(spec).newDoc.toString();
}

test("a grid fills cells, and the table grows to hold it", () => {
  const grid = [
    ["1", "p|q"],
    ["two\nlines", "4"],
  ];
  equal(
    filled("> | a | b |\n> |---|---|\n> | c | d |\n\nEnd", "d", grid),
    "> | a | b |  |\n> |---|---| --- |\n> | c | 1 | p\\|q |\n> |  | two<br>lines | 4 |\n\nEnd",
  );
  equal(filled("a | b\n--|--\nc | d", "c", [["- x", ""]]), "a | b\n--|--\n| - x |  |");
  equal(filled("No table", "table", grid), undefined);
});
