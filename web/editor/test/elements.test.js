// Which text each element of HTML takes in, when its tags are left open or closed out of turn.
import assert from "node:assert/strict";
import { test } from "node:test";
import { elementsOf } from "../src/markdown/elements";

/** The source of each element. Every paragraph that starts with a tag is a block of HTML. */
function elements(text) {
  const blocks = [...text.matchAll(/(?<=^|\n\n)<.*?(?=\n\n|$)/gs)].map(({ 0: html, index }) => {
    return { from: index, to: index + html.length, html, limit: text.length };
  });
  return elementsOf(blocks).elements.map(({ from, to }) => text.slice(from, to));
}

const CASES = {
  "an item ends the one before": ["<ul><li>a<li>b</ul>", "<li>a", "<li>b</ul>"],
  "a row ends a cell": ["<table><tr><td>a<tr></table>", "<tr><td>a", "<td>a", "<tr></table>"],
  "a closed paragraph holds markdown": ["<p>\n\na\n\n</p>"],
  "a table holds markdown": ["<table><td>\n\na\n\n</table>", "<td>\n\na\n\n</table>"],
  "an open div runs to the end": ["<div>\n\na"],
  "a cell needs a table": ["<div><td>a</td></div>"],
};

for (const [name, expected] of Object.entries(CASES))
  test(name, () => assert.deepEqual(elements(expected[0]), expected));

test("any other element that is never closed ends with its block", () => {
  for (const tag of ["<p>", "<b>", "<details>", "<table>"])
    assert.deepEqual(elements(`${tag}\n\na\n\n<hr>`), [tag, "<hr>"]);
});

test("a table that is being written does not take the end of the next", () => {
  assert.deepEqual(elements("<table>\n\na\n\n<table></table>"), ["<table>", "<table></table>"]);
});
