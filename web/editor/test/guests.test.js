// Undoing a cut and paste takes back, with the passage, what others have done in it.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import * as Y from "yjs";
import { historyOf, undoWithGuests } from "../src/text/guests";

const LINE = "The rest goes to travel and food.\n";
const [ONE, TWO] = ["Another line stays.\n", "So does this one.\n"];

function pages(start) {
  const [ours, theirs] = [new Y.Doc(), new Y.Doc()];
  ours.on("update", (update) => Y.applyUpdate(theirs, update, "server"));
  theirs.on("update", (update) => Y.applyUpdate(ours, update, "server"));
  theirs.getText().insert(0, start);
  const text = ours.getText();
  const history = historyOf(text, "keys");
  /** Each edit is `[before, old, new]`: it replaces `old` where that first follows `before`. */
  const edit = (doc, edits) =>
    doc.transact(() => {
      for (const [before, old, words] of edits) {
        const at =
          doc
            .getText()
            .toString()
            .indexOf(before + old) + before.length;
        doc.getText().delete(at, old.length);
        doc.getText().insert(at, words);
      }
    }, "keys");
  return {
    steps(steps) {
      for (const edits of steps) {
        history.stopCapturing();
        edit(ours, edits);
      }
    },
    theirs: (...edits) => edit(theirs, edits),
    travel(direction, times) {
      for (let n = 0; n < times; n++)
        direction === "undo" ? undoWithGuests(history, text) : history.redo();
      return theirs.getText().toString();
    },
  };
}

const CUT = ["", LINE, ""];
const paste = (after) => [after, "", LINE];

test("what others did in a pasted passage goes back with it, and Redo returns it", () => {
  for (const steps of [
    [[CUT], [paste(TWO)]],
    [[CUT, paste(TWO)]],
    [[CUT], [["stays", "", "!"]], [paste(TWO)]],
    [[CUT], [paste(ONE)], [CUT], [paste(TWO)]],
  ])
    for (const [edits, line] of [
      [[["travel", "", ", hotels"]], "The rest goes to travel, hotels and food.\n"],
      [[[TWO, "", "🙂 "]], `🙂 ${LINE}`],
      [[["food.", "", " Yes."]], "The rest goes to travel and food. Yes.\n"],
      [[["", " and food", ""]], "The rest goes to travel.\n"],
      [
        [
          ["", "The rest", "Half"],
          ["", "food", "tea"],
        ],
        "Half goes to travel and tea.\n",
      ],
    ]) {
      const page = pages(LINE + ONE + TWO);
      page.steps(steps);
      page.theirs(...edits);
      const edited = page.travel("undo", 0);
      for (const _ of [1, 2]) {
        equal(page.travel("undo", steps.length), line + ONE + TWO);
        equal(page.travel("redo", steps.length), edited);
      }
    }
});

test("words that were typed between two moves go back through both", () => {
  const page = pages(LINE + ONE + TWO);
  const line = LINE.replace("travel", "travel, hotels");
  page.steps([[CUT, paste(ONE)]]);
  page.theirs(["travel", "", ", hotels"]);
  page.steps([[["", line, ""]], [[TWO, "", line]]]);
  equal(page.travel("undo", 3), line + ONE + TWO);
});

test("words stay where they are if they are beside the passage, or it does not come back", () => {
  const hotels = ["travel", "", ", hotels"];
  for (const [start, steps, edit, left] of [
    [LINE + ONE, [[CUT], [paste(ONE)]], [LINE, "", "New."], `${LINE}${ONE}New.`],
    [LINE + ONE, [[CUT], [paste(ONE)]], [ONE, "", "New.\n"], `${LINE}${ONE}New.\n`],
    [ONE + LINE, [[paste("")]], hotels, `, hotels${ONE}${LINE}`],
    [TWO + ONE, [[["", TWO, ""]], [paste(ONE)]], hotels, `${TWO}${ONE}, hotels`],
    [LINE + LINE + ONE, [[CUT, CUT], [paste(ONE)]], hotels, `${LINE}${LINE}${ONE}, hotels`],
  ]) {
    const page = pages(start);
    page.steps(steps);
    page.theirs(edit);
    equal(page.travel("undo", steps.length), left);
  }
});

test("older text that a step wrote around is not taken for someone's typing", () => {
  const page = pages(`${LINE}${ONE}`);
  page.steps([[CUT, ["", "", "The rest goes to"], [ONE, "", " travel and food.\n"]]]);
  equal(page.travel("undo", 1), LINE + ONE);
});
