// Line ends of every kind, and lines of any length.
import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { EditorState } from "@codemirror/state";
import { dialect } from "../src/markdown/dialect";
import { unshared } from "../src/text/draft";
import { directionOf, lines } from "../src/text/lines";
import { asLines, asWritten, loneReturns, returnsAfter } from "../src/text/returns";
import { countWords, wordCount } from "../src/text/words";
import { Typist } from "./typist";

test("keys treat a CRLF as one line end, and a new line ends as its line did", () => {
  for (const [before, keys, after] of [
    ["a‸\r\nb\n", ["Enter", "c"], "a\r\nc‸\r\nb\n"],
    ["a‸b\r\nc\n", ["Enter"], "a\r\n‸b\r\nc\n"],
    ["a\r\nb‸\n", ["Enter"], "a\r\nb\n‸\n"],
    ["- a‸\r\nb\n", ["Enter", "c"], "- a\r\n- c‸\r\nb\n"],
    ["> a‸\r\n\nb\n", ["Enter", "c"], "> a\r\n> c‸\r\n\nb\n"],
    ["a‸\r\nb\n", ["Delete"], "a‸b\n"],
    ["a\r\n‸b\n", ["Backspace"], "a‸b\n"],
    ["|a|\r\n|-|\r\n|b‸|\r\n\n", ["Tab", "c"], "|a|\r\n|-|\r\n|b|\r\n| c‸ |\r\n\n"],
  ])
    equal(new Typist(before).press(...keys).shown, after);
});

test("a CR alone is a line break in the view, and stays a CR whoever edits around it", () => {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const some = (letters) => Array.from({ length: below(4) }, () => letters[below(letters.length)]);
  let shared = "a\rb\r\nc\n";
  let state = EditorState.create({
    doc: asLines(shared),
    extensions: [lines, loneReturns(shared)],
  });
  for (let step = 0; step < 3000; step++) {
    const from = below(shared.length + 1);
    const to = Math.min(shared.length, from + below(shared.length > 12 ? 6 : 2));
    const isOwn = below(3) === 0;
    const changes = state.changes({ from, to, insert: some(isOwn ? "a\n" : "a\r\n").join("") });
    const remote = { changes, annotations: unshared.of(true), filter: false };
    const tr = isOwn
      ? state.update({ changes })
      : state.update(remote, returnsAfter(state, changes));
    const story = JSON.stringify([shared, isOwn, changes]);
    (isOwn ? tr.changes : changes).iterChanges((fromA, toA, at, _to, text) => {
      shared = shared.slice(0, at) + text + shared.slice(at + toA - fromA);
    });
    state = tr.state;
    equal(state.doc.toString(), asLines(shared), story);
    equal(asWritten(state, 0, shared.length), shared, story);
  }
});

test("a line runs as the first letter that it shows does", () => {
  const direction = (doc) => directionOf(EditorState.create({ doc }).doc.line(1));
  for (const start of ["- [x] ", "> [!NOTE] ", "[^a]: ", "<b>", ":tada: ", ":::tip ", "1. "]) {
    equal(direction(`${start}שלום`), "rtl", start);
    equal(direction(`${start}中文 שלום`), "ltr", start);
  }
});

const GIANT = "Some *words* and [a link](u). ".repeat(10_000);

test("a key in a giant line has only the text around it read again", () => {
  let read = 0;
  const count = {
    name: "Count",
    before: "Escape",
    parse: () => {
      read += 1;
      return -1;
    },
  };
  const parser = dialect({ parseInline: [count] });
  const nodes = (text) => {
    const found = [];
    parser.parse(text).iterate({ enter: ({ name, from }) => void found.push(`${name}@${from}`) });
    return found;
  };
  const image = `![a](data:image/png;base64,${"A".repeat(100_000)})`;
  nodes(`${image} ${GIANT}`);
  ok(read > 200_000);
  for (const typed of ["*", "**", "**a", "**a*", "**a**"]) {
    const text = `${image} ${GIANT.slice(0, 150_000)}${typed} ${GIANT.slice(150_000)}`;
    read = 0;
    const found = nodes(text);
    ok(read < 20_000, String(read));
    equal(found.filter((node) => node.startsWith("Link@")).length, 10_000);
    deepEqual(
      found.filter((node) => /^(Image|LinkMark)@/.test(node))[4],
      `LinkMark@${image.length - 1}`,
    );
    equal(found.includes(`StrongEmphasis@${image.length + 150_001}`), typed === "**a**");
  }
});

test("the count of words keeps up with edits in a giant line", () => {
  let state = EditorState.create({ doc: GIANT, extensions: wordCount });
  for (const [from, to, insert] of [
    [9002, 9002, " "],
    [50_000, 50_100, "中文"],
    [70_000, 70_000, "\n1. "],
  ]) {
    state = state.update({ changes: { from, to, insert } }).state;
    equal(state.field(wordCount), countWords(state.doc));
  }
});
