// Making or formatting a link harms nothing in it. `‸` is the caret, and two are a selection.
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { EditorState, Prec } from "@codemirror/state";
import { redirect } from "../src/review/drafting";
import { suggests } from "../src/structure/plans";
import { linkTo } from "../src/structure/spans";
import { draftsField, struckOf, without } from "../src/text/draft";
import { Typist } from "./typist";

const DEFINED = "\n\n[a b]: old\n[`c`]: old\n[^1]: note";
const ADDRESS = "https://n.example";

function after(text, ...keys) {
  const typist = new Typist(text + DEFINED);
  if (keys.length) typist.press(...keys);
  else typist.dispatch(linkTo(typist.state, ADDRESS));
  return [typist.text.replace(DEFINED, ""), ...typist.refusals];
}

test("a pasted address keeps the words that it is pasted over", () => {
  for (const [before, linked] of [
    ["[‸x‸][a b] y", "[x](U) y"],
    ["[‸a b‸][] y", "[a b](U) y"],
    ["[‸a‸ b] y", "[a b](U) y"],
    ["[‸x‸]() y", "[x](U) y"],
    ["‸x ![i](i.png)‸", "[x ![i](i.png)](U)"],
    ["‸x $y[i]$ `[` [z]‸", "[x $y[i]$ `[` \\[z\\]](U)"],
    ["‸m[i][j]‸", "[m\\[i\\]\\[j\\]](U)"],
    ['<a href="old">x</a> ‸y‸', '<a href="old">x</a> [y](U)'],
  ])
    deepEqual(after(before), [linked.replace("U", ADDRESS)]);
});

test("a link is not made around a footnote or another link", () => {
  const refusal = "A link cannot hold another link or a footnote.";
  deepEqual(after("‸x[^1]‸"), ["x[^1]", refusal]);
  deepEqual(after("‸x [y](u)‸"), ["x [y](u)", refusal]);
  deepEqual(after("‸x[^1]‸", "Link"), ["x[^1]", refusal]);
  deepEqual(after("‸x [a b]‸", "Link"), ["x [a b]", refusal]);
  deepEqual(after("[a‸ b]", "Link"), ["[a b]", "This link's address is in its definition."]);
  deepEqual(after("‸x‸[^1]", "Link"), ["[x]()[^1]"]);
  deepEqual(after("‸$y[i]$‸", "Link"), ["[$y[i]$]()"]);
});

test("an address that starts with www leads to the web", () => {
  deepEqual(after("‸x‸", "Link", "www.n.example", "Enter"), ["[x](https://www.n.example)"]);
});

test("formatting keeps a link whose words are its label", () => {
  for (const [before, command, formatted] of [
    ["[‸a‸ b]", "Bold", "[**a** b][a b]"],
    ["[‸a b‸][] y", "Italic", "[*a b*][a b] y"],
    ["[`‸c‸`]", "Code", "[c][`c`]"],
    ["[‸x‸][a b]", "Bold", "[**x**][a b]"],
    ["‸[a b]‸", "Bold", "**[a b]**"],
    ["[‸no‸ link]", "Bold", "[**no** link]"],
  ])
    equal(after(before, command)[0], formatted);
});

test("retyping keeps a link whose words are its label", () => {
  for (const [before, keys, retyped] of [
    ["[‸a‸ b] y", ["the"], "[the b][a b] y"],
    ["[a b‸][] y", ["Backspace", "cd"], "[a cd][a b] y"],
    ["[‸a b]", ["Delete", "z"], "[z b][a b]"],
    ["![a‸ b]", ["z"], "![az b][a b]"],
    ["[a ‸b][] y‸z", ["x"], "[a x][a b]z"],
    ["| [a‸ b] |\n|-|", ["z"], "| [az b][a b] |\n|-|"],
    ["[‸a‸ b]", ["A"], "[A b]"],
    ["[a b]‸", ["z"], "[a b]z"],
    ["[no‸ link]", ["z"], "[noz link]"],
  ])
    deepEqual(after(before, ...keys), [retyped]);
});

test("Replace all leaves a link that it renames with its definition", () => {
  const typist = new Typist("[teh a] [teh a]\n\n[teh a]: u");
  const found = [...typist.text.matchAll(/teh/g)];
  const changes = found.map(({ index }) => ({ from: index, to: index + 3, insert: "the" }));
  typist.dispatch({ changes, userEvent: "input.replace.all" });
  equal(typist.text, "[the a] [the a]\n\n[the a]: u");
});

test("a suggestion of new words for such a link has the label, once", () => {
  const store = { marks: new Map(), currentId: (id) => id };
  const suggesting = [
    draftsField,
    suggests.of(true),
    Prec.highest(EditorState.transactionFilter.of((tr) => redirect(tr, store))),
  ];
  for (const [before, keys, accepted] of [
    ["[‸a‸ b] y", ["the"], "[the b][a b] y"],
    ["[‸a‸ b][] y", ["And"], "[And b][a b] y"],
    ["[a b‸] y", ["Backspace", "Backspace", "cd"], "[acd][a b] y"],
  ]) {
    const { state } = new Typist(before + DEFINED, suggesting).press(...keys);
    const drafts = state.field(draftsField);
    const parts = without({ from: 0, to: state.doc.length }, drafts.map(struckOf));
    equal(parts.map(({ from, to }) => state.sliceDoc(from, to)).join(""), accepted + DEFINED);
    equal(drafts.length, 1);
  }
});

test("words in a block of HTML are formatted and linked with tags", () => {
  for (const [before, keys, written] of [
    ["<p>‸a‸ b</p>", ["Bold"], "<p><strong>a</strong> b</p>"],
    ["<p>‸a‸ b</p>", ["Bold", "Italic", "Bold"], "<p><em>a</em> b</p>"],
    ["<summary>wo‸rd</summary>", ["Italic"], "<summary><em>word</em></summary>"],
    ["<p>a ‸</p>", ["Code", "b", "Code", "c"], "<p>a <code>b</code>c</p>"],
    ["<p><i>a ‸b‸ c</i></p>", ["Italic"], "<p><em>a</em> b <em>c</em></p>"],
    ["<p>‸a</p><p>&am‸p;</p>", ["Strike"], "<p><del>a</del></p><p><del>&amp;</del></p>"],
    ["> ‸<p>\n> a\n> </p>‸", ["Italic"], "> <p>\n> <em>a</em>\n> </p>"],
    ["<p>‸a‸ b</p>", ["Link", "www.n", "Enter", "!"], '<p><a href="https://www.n">a</a>! b</p>'],
    ['<p><a href="old">a‸</a></p>', ["Link", "new"], '<p><a href="new">a</a></p>'],
  ])
    deepEqual(after(before, ...keys), [written]);
  for (const [before, key] of [
    ['<p align="‸left‸">a</p>', "Bold"],
    ["<pre>‸a‸</pre>", "Bold"],
    ["<p>‸a</p><p>b‸</p>", "Link"],
  ])
    deepEqual(after(before, key), [
      before.replaceAll("‸", ""),
      "Markdown has no way to format that.",
    ]);
});

test("a link that is made after an exclamation mark is no image", () => {
  deepEqual(after("Wow!‸x‸"), [`Wow\\![x](${ADDRESS})`]);
  deepEqual(after("Wow\\!‸x‸"), [`Wow\\![x](${ADDRESS})`]);
  deepEqual(after("Wow!‸x‸", "Link", "u"), ["Wow\\![x](u)"]);
  deepEqual(after("Wow!‸", "Link", "x"), ["Wow\\![x]()"]);
  deepEqual(after("Wow! ‸x‸", "Link", "u"), ["Wow! [x](u)"]);
});
