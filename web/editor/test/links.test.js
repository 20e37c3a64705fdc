// Making or formatting a link harms nothing in it. `‸` is the caret, and two are a selection.
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { linkTo } from "../src/structure/spans";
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
