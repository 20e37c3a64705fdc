// The comment being written goes to its own words, and never to a lookalike.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { passagesOf, whereNow } from "../src/review/following";

const SENTENCE = "Each team gets 10 days to prepare.";

/** Where a comment on the first `words` of `text` goes, once its range in `now` is `left`. */
function followed(text, words, now, left = { from: 0, to: 0 }) {
  const at = text.indexOf(words);
  const [before, after] = [
    text.slice(0, at).slice(-40),
    text.slice(at + words.length).slice(0, 40),
  ];
  return whereNow(now, left, words, passagesOf(text, { before, words, after }));
}

test("a few words go with their sentence, and not alone", () => {
  const text = `We met. ${SENTENCE} Good.\n`;
  equal(followed(text, "10", `We met. Good.\n\n${SENTENCE}`), 30);
  equal(followed(text, "10", "We met. Good.\n\nAbout 10 came."), undefined);
});

test("words that have a twin go only where their own context is", () => {
  const twin = `As was said before. ${SENTENCE}\n`;
  const text = `We met. ${SENTENCE} Good.\n\n${twin}`;
  equal(followed(text, SENTENCE, twin), undefined);
  equal(followed(text, SENTENCE, `${twin}\nWe met. ${SENTENCE} Good.\n`), twin.length + 9);
});

test("words that still stand are not left for a copy", () => {
  const text = `We met. ${SENTENCE} Good.\n`;
  const now = `We met. ${SENTENCE.replace("prepare", "pack")}\n\n${SENTENCE}`;
  equal(followed(text, "10", now, { from: 23, to: 25 }), undefined);
});
