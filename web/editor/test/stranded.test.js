// Unsent edits go along with a passage that the server has meanwhile moved, or taken and put back.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import * as Y from "yjs";
import { carry } from "../src/queue/carrying";
import { stranded } from "../src/queue/stranded";

const LINE = "The rest goes to travel and food.\n";
const OTHER = "Another line stays.\n";

/** Each edit is `[before, old, new]`: it replaces `old` where that first follows `before`. */
function edit(text, edits) {
  for (const [before, old, words] of edits) {
    const at = text.toString().indexOf(before + old) + before.length;
    text.delete(at, old.length);
    text.insert(at, words);
  }
}

/** The server has the first `stored` of our edits, though the page has not heard so. */
function rejoin(start, ours, theirs, stored = 0, id = 1) {
  const [server, page] = [new Y.Doc(), new Y.Doc()];
  page.clientID = id;
  const text = page.getText();
  server.getText().insert(0, start);
  Y.applyUpdate(page, Y.encodeStateAsUpdate(server));
  new Y.UndoManager(text); // as in the page, it keeps what is deleted there
  const unsent = [];
  page.on("update", (update, _origin, _doc, { local }) => local && unsent.push(update));
  for (const each of ours) page.transact(() => edit(text, [each]));
  for (const update of unsent.slice(0, stored)) Y.applyUpdate(server, update);
  server.clientID = 2;
  edit(server.getText(), theirs);
  let carried = [];
  text.observe((_event, arrival) => {
    if (!arrival.local) ({ carried } = stranded(text, arrival, unsent));
  });
  Y.applyUpdate(page, Y.encodeStateAsUpdate(server), "server");
  carry(text, carried);
  return text.toString();
}

const moved = (line) => [
  ["", line, ""],
  [OTHER, "", line],
];
const HOTELS = ["travel", "", ", hotels"];

test("edits follow a line that was moved, or that went and came back", () => {
  for (const [ours, line] of [
    [[HOTELS], "The rest goes to travel, hotels and food.\n"],
    [[["", "", "🙂 "]], `🙂 ${LINE}`],
    [[["food.", "", " Yes."]], "The rest goes to travel and food. Yes.\n"],
    [[["", " and food", ""]], "The rest goes to travel.\n"],
    [
      [["", "rest", "half"], HOTELS, ["", "food", "tea"]],
      "The half goes to travel, hotels and tea.\n",
    ],
    [[HOTELS, ["hotel", "s", ""], ["", "hotel", "a hotel"]], LINE.replace("travel", "$&, a hotel")],
  ]) {
    equal(rejoin(LINE + OTHER, ours, moved(LINE)), OTHER + line);
    const back = [
      ["", LINE, ""],
      ["", "", LINE],
    ];
    equal(rejoin(LINE + OTHER, ours, back), line + OTHER);
  }
});

test("an edit that the server had, and moved, is not made twice", () => {
  const line = LINE.replace("travel", "travel, hotels");
  const ours = [HOTELS, ["hotels", "", ", taxis"]];
  equal(rejoin(LINE + OTHER, ours, moved(line), 1), OTHER + line.replace("hotels", "$&, taxis"));
});

test("an edit never goes to a passage that only reads the same", () => {
  const gone = ["", LINE, ""];
  const copy = [OTHER, "", LINE];
  const edited = LINE.replace("travel", "travel, hotels");
  equal(rejoin(LINE + OTHER, [HOTELS], [copy]), edited + OTHER + LINE);
  equal(rejoin(LINE + OTHER, [gone], [copy]), OTHER + LINE);
  equal(rejoin(LINE + OTHER + LINE, [HOTELS], [gone]), `, hotels\n${OTHER}${LINE}`);
  equal(rejoin(LINE + OTHER, [HOTELS], [gone, copy, copy]), `, hotels\n${OTHER}${LINE}${LINE}`);
  equal(rejoin(`travel\n${OTHER}`, [HOTELS], moved("travel\n")), `, hotels\n${OTHER}travel\n`);
});

test("what is added after a word stays after it, whichever side rewords that", () => {
  const start = "- Book the room\n- Call\n";
  const hall = ["", "room", "hall"];
  const added = (words) => ["room", "", words];
  const next = ["hall", "", "\n- Pay"];
  for (const [ours, theirs, text] of [
    [[added(" for Friday")], [hall], "- Book the hall for Friday\n- Call\n"],
    [[added("\n- Eat")], [hall], "- Book the hall\n- Eat\n- Call\n"],
    [[added(" now")], [hall, next], "- Book the hall now\n- Pay\n- Call\n"],
    [[added(","), ["", "\n-", ""]], [hall], "- Book the hall, Call\n"],
    [[["room\n", "", "- Eat\n"]], [["", "room\n", "a\nb\n"]], "- Book the a\nb\n- Eat\n- Call\n"],
    [[["the ", "", "big "]], [hall], "- Book the big hall\n- Call\n"],
    [[hall], [added(" for Friday")], "- Book the hall for Friday\n- Call\n"],
    [[hall], [added("\n- Pay")], "- Book the hall\n- Pay\n- Call\n"],
    [[hall], [["the ", "", "big "]], "- Book the big hall\n- Call\n"],
  ]) {
    // Yjs orders what two clients insert at one place by their ids.
    for (const id of [1, 3]) equal(rejoin(start, ours, theirs, 0, id), text);
  }
});

test("what was put beside our words by someone who had seen them stays on its side", () => {
  const big = [["the ", "", "big "]];
  equal(rejoin("the room\n", [["", "room", "hall"]], big, 1), "the big hall\n");
  const theirs = [
    ["", "room", ""],
    ["now", "", " too"],
  ];
  equal(rejoin("the room\n", [["room", "", "now"]], theirs, 1), "the now too\n");
});

/** Yjs orders what two clients insert at one place by their ids. */
function rejoinsAs(cases) {
  for (const [start, ours, theirs, text] of cases)
    for (const id of [1, 3]) equal(rejoin(start, ours, theirs, 0, id), text);
}

test("an edit that both sides made is there once", () => {
  const the = ["", "teh", "the"];
  const very = ["is", "", " very"];
  const milk = (end) => [["Buy\n", "", `milk${end}`]];
  rejoinsAs([
    ["and teh end\n", [the], [the], "and the end\n"],
    ["and teh end\n", [["t", "eh", "he"]], [the], "and the end\n"],
    ["- [ ] Buy\n", [["[", " ", "x"]], [["", "[ ]", "[x]"]], "- [x] Buy\n"],
    ["- [x] Buy\n", [["[", "x", " "]], [["[", "x", " "]], "- [ ] Buy\n"],
    ["it is long\n", [very], [["is ", "", "very "]], "it is very long\n"],
    ["it is long\n", [["is ", "", "very "]], [very], "it is very long\n"],
    ["Buy\n", milk(""), milk("\n"), "Buy\nmilk\n"],
    // These only look alike.
    ["Buy\n", milk(""), milk(" and tea\n"), "Buy\nmilk and tea\nmilk"],
    ["it is very long\n", [very], [["", "long", "wide"]], "it is very very wide\n"],
    ["is long, is long\n", [very], [[", is", "", " very"]], "is very long, is very long\n"],
  ]);
  const line = [["a\n", "", "b\n"]];
  equal(rejoin("a\nc\n", line, [["b\n", "", "b\n"]], 1), "a\nb\nb\nc\n");
});

test("words and whole lines that are added at one place do not run together", () => {
  const after = (before, words) => [[before, "", words]];
  const cases = [
    ["a\n", after("a\n", "Mine"), after("a\n", "## Log\n\nDone.\n"), "a\n## Log\n\nDone.\nMine"],
    ["a\nb\n", after("a\n", "Do "), after("a\n", "New\n"), "a\nNew\nDo b\n"],
    ["b\n", after("", "Do "), after("", "New\n"), "New\nDo b\n"],
    ["- a\n", after("a", " now"), after("a", "\n- b"), "- a now\n- b\n"],
    ["a\n", after("a\n", "Mine"), after("a\n", "\nNew"), "a\nMine\nNew"],
  ];
  rejoinsAs(cases);
  rejoinsAs(cases.map(([start, ours, theirs, text]) => [start, theirs, ours, text]));
  rejoinsAs([["a\n", after("a\n", "Mine"), after("a\n", "Theirs"), "a\nTheirs\nMine"]]);
});

test("words whose line was deleted do not join the lines beside it", () => {
  const root = [["Run it", "", " now"]];
  const gone = (old) => [["", old, ""]];
  rejoinsAs([
    ["Run it:\n```sh\n", root, gone("Run it:\n"), " now\n```sh\n"],
    ["Run it\r\n# Next\r\n", root, gone("Run it\r\n"), " now\r\n# Next\r\n"],
    ["```\nRun it:\nb\n", root, gone("\nRun it:"), "```\n now\nb\n"],
    ["a\nRun it:\n\nb\n", root, gone("Run it:\n"), "a\n now\nb\n"],
    ["a. Run it. b\n", root, gone(" Run it."), "a. now b\n"],
  ]);
});

test("words in a cell follow a row that was moved and padded anew", () => {
  const [row, padded] = ["| Jo | writes the report |\n", "| Jo    | writes the report   |\n"];
  const theirs = [
    ["", row, ""],
    [OTHER, "", padded],
  ];
  const text = OTHER + padded.replace("report", "report soon");
  rejoinsAs([[row + OTHER, [["report", "", " soon"]], theirs, text]]);
});
