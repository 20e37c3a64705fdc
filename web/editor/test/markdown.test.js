// The tree after an edit is the tree that a fresh parse gives, so what shows never depends on
// how the text was typed.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { TreeFragment } from "@lezer/common";
import { dialect } from "../src/markdown/dialect";
import { Reparser } from "../src/markdown/reparse";

const parser = new Reparser(dialect());

function outline(tree) {
  const nodes = [];
  tree.iterate({ enter: ({ name, from }) => void nodes.push(`${name}@${from}`) });
  return nodes.join(" ");
}

function check(before, from, to, insert) {
  const after = before.slice(0, from) + insert + before.slice(to);
  const change = { fromA: from, toA: to, fromB: from, toB: from + insert.length };
  const fragments = TreeFragment.applyChanges(
    TreeFragment.addTree(parser.parse(before)),
    [change],
    0,
  );
  const edit = JSON.stringify({ before, from, to, insert });
  equal(outline(parser.parse(after, fragments)), outline(parser.parse(after)), edit);
}

test("a line far below makes front matter, or unmakes it", () => {
  const open = `---\n${"a: b\n\n".repeat(100)}`;
  check(open, open.length, open.length, "---");
  check(`${open}---`, open.length, open.length + 1, "");
  check(`${open}---`, 304, 304, "prose\n");
});

test("an indented line joins the footnote or callout above it", () => {
  for (const start of ["[^a]: b", "!!! note\n    b"]) {
    const text = `Top\n\n${start}\n\n\n\n   c`;
    check(text, text.length - 1, text.length - 1, " ");
  }
});

test("random edits leave the tree of a fresh parse", () => {
  const bits = ["\n", "\n", "\n\n", "a", "a: b", "    ", "---", "$$", "=", "[^n]: ", "!!! tip"];
  bits.push(":::", "|a|", "|-|", "# ", "<div>");
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const some = (most) => Array.from({ length: below(most) }, () => bits[below(bits.length)]);
  for (let round = 0; round < 3000; round++) {
    const text = some(40).join("");
    const from = below(text.length + 1);
    check(text, from, Math.min(text.length, from + below(3)), some(3).join(""));
  }
});
