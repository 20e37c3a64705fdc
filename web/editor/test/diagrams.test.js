// The tags of a diagram's labels, as Mermaid is given them.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { withKnownTags } from "../src/diagrams/tags";

const given = (source) => withKnownTags(source, "flowchart-v2");

test("a label keeps the words and the lines of tags that Mermaid would show as text", () => {
  equal(given("A[a <span class=x><span>b</span> <b>c</b></span>]"), "A[a b <b>c</b>]");
  equal(given('A["<div>a</div><p>b</p>"]'), 'A["a<br>b"]');
  equal(given('A["a<hr/><ul><li>b</li><li>c</li></ul>"]'), 'A["a<br>• b<br>• c"]');
  equal(given("A[<code>/a/</code>] --> B[<tt></tt>]"), "A[\u200b/a/\u200b] --> B[\u200b]");
});

test("words in angle brackets stay, and so do the tags of a sequence", () => {
  const source = 'A["Vec<String> <code> <b>a</b>"]\nB["</code>"]';
  equal(given(source), source);
  equal(withKnownTags("A->>B: <code>a</code>", "sequence"), "A->>B: <code>a</code>");
});
