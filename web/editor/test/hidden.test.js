// No key breaks the markup that the preview hides. `‸` is the caret, and two are a selection.
import { equal } from "node:assert/strict";
import { test } from "node:test";
import { EditorState, Prec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { placePlain } from "../src/paste/plain";
import { placeReferences } from "../src/paste/references";
import { placeText } from "../src/paste/source";
import { Spot } from "../src/paste/spot";
import { redirect } from "../src/review/drafting";
import { suggests } from "../src/structure/plans";
import { draftsField } from "../src/text/draft";
import { Typist } from "./typist";

const code = (text) => `\`\`\`sh\n${text}\n\`\`\``;
const rows = (...cells) => `<table>\n${cells.map((row) => `<tr>${row}</tr>\n`).join("")}</table>`;
const LONG = "This line is about as long as the lines of a file that is wrapped";
const BACK = ["Backspace"];
const indented = (cell) => `<table>\n  <tr>\n    ${cell}\n    <td>z</td>\n  </tr>\n</table>`;
const TWICE = ["Enter", "Enter"];

const STORIES = {
  "a link goes with all its words": ["a ‸b [c‸](u) d", BACK, "a ‸ d"],
  "a link keeps its address": ["[a ‸b](u) c‸ d", ["xy"], "[a xy‸](u) d"],
  "a link keeps its start": ["‸a [b‸c](u)", BACK, "‸[c](u)"],
  "bold goes with all its words": ["‸a **b‸** c", BACK, "‸ c"],
  "bold starts at a word": ["z‸a **b‸ c**", BACK, "z‸ **c**"],
  "bold ends at a word": ["**a ‸b** c‸d", BACK, "**a** ‸d"],
  "nested spans stay": ["***a‸b*** c‸ d", BACK, "***a‸*** d"],
  "like spans in two cells stay apart": [
    "| **a‸b** | c |\n|-|-|\n| **d‸e** | f |",
    BACK,
    "| **a‸** |  |\n|-|-|\n| **e** | f |",
  ],
  "and in one row": ["| `a‸b` | `c‸d` |\n|-|-|", ["x"], "| `ax‸` | `d` |\n|-|-|"],
  "and above a table": ["*a‸b*\n\n| *c‸d* |\n|-|", BACK, "*a‸*\n\n| *d* |\n|-|"],
  "but join in one cell": ["| `a‸b` `c‸d` |\n|-|", BACK, "| `a‸d` |\n|-|"],
  "like spans in cells of HTML stay apart": [
    rows("<td><b>a‸b</b></td><td><b>c‸d</b></td>"),
    BACK,
    rows("<td><b>a‸</b></td><td><b>d</b></td>"),
  ],
  "like spans join": ["`a‸b` c `d‸e`", BACK, "`a‸e`"],
  "Enter goes after the span": ["**a‸b** c‸d", ["Enter"], "**a**\n‸d"],
  "markup that is selected alone goes": ["[a‸](u)‸ b", BACK, "[a‸ b"],
  "spans stay across items": ["- **a‸b**\n- [c‸d](u)", ["x"], "- **ax‸**[d](u)"],
  "spans stay across cells": ["| **a‸b** | c‸d |\n|-|-|", ["xy"], "| **axy‸** | d |\n|-|-|"],
  "code keeps its first fence": [`a‸b\n\n${code("c‸d")}`, BACK, `a‸\n\n${code("d")}`],
  "code keeps its last fence": [`${code("a‸b")}\n\nc‸d`, BACK, `${code("a‸")}\n\nd`],
  "code goes with all its lines": [`a‸b\n\n${code("c‸")}\n\nd`, BACK, "a‸\n\nd"],
  "front matter keeps its end": ["---\na: b‸c\n---\nd‸e", BACK, "---\na: b‸\n---\ne"],
  "cells of HTML are emptied": [
    rows("<td>‸a</td><td>b</td><td>c‸</td>"),
    BACK,
    rows("<td>‸</td><td></td><td></td>"),
  ],
  "whole rows of HTML go": [
    rows("<td>a‸b</td>", "<td>c</td>", "<td>d‸e</td>"),
    BACK,
    rows("<td>a‸</td>", "<td>e</td>"),
  ],
  "an element keeps its start": ["a‸b\n\n<p>c‸d</p>", BACK, "a‸\n\n<p>d</p>"],
  "a tag in a line keeps its end": ["<kbd>a‸b</kbd> c‸d", BACK, "<kbd>a‸</kbd>d"],

  "words under HTML are a paragraph": ["<p>a</p>\n‸\n# b", ["xy"], "<p>a</p>\n\nxy‸\n# b"],
  "words in open HTML leave the markdown below": [
    "<div>\n‸\n# b\n\n</div>",
    ["x"],
    "<div>\nx‸\n\n# b\n\n</div>",
  ],
  "HTML can be typed": ["‸", ["<p>", "Enter", "a", "Enter", "</p>"], "<p>\na\n</p>‸"],
  "a line can be added to HTML": ["<p>a‸\nb</p>", ["Enter", "x"], "<p>a\nx‸\nb</p>"],
  "a blank line in indented HTML is a break": [
    indented("<td>a‸</td>"),
    [...TWICE, "b"],
    indented("<td>a\n    <br>\n    b‸</td>"),
  ],
  "so is one after a line of its words": [
    indented("<td>\n      a‸\n    </td>"),
    [...TWICE, "b"],
    indented("<td>\n      a\n      <br>\n      b‸\n    </td>"),
  ],
  "so is one in a file of CRLF": [
    indented("<td>a‸</td>").replaceAll("\n", "\r\n"),
    TWICE,
    indented("<td>a\n    <br>\n    ‸</td>").replaceAll("\n", "\r\n"),
  ],
  "no blank line stays between cells": [
    indented("<td>a</td>‸"),
    [...TWICE, "<td>"],
    indented("<td>a</td>\n    <td>‸"),
  ],
  "a blank line in HTML goes with the caret": [
    indented("<td>a</td>‸"),
    ["Enter", "Right"],
    indented("<td>a</td>").replace("    <td>z", "‸    <td>z"),
  ],
  "so does a line that was emptied": [
    indented("<td>\n    a‸\n    </td>"),
    [...BACK, "Right"],
    indented("<td>\n‸    </td>"),
  ],
  "HTML can be opened for markdown": ["<div>‸\n</div>", [...TWICE, "a"], "<div>\n\na‸\n</div>"],
  "code under HTML keeps its gap": ["<div>‸\n\n    <b>", TWICE, "<div>\n\n‸\n\n    <b>"],
  "words after a rule go below it": ["a\n\n***‸\n\nb", ["xy"], "a\n\n***\nxy‸\n\nb"],
  "words after an underline go below it": ["> a\n> ===‸", ["x"], "> a\n> ===\n> x‸"],
  "words after front matter go below it": ["---\na: b\n---‸", ["x"], "---\na: b\n---\nx‸"],
  "a rule can be made longer": ["---‸", ["-"], "----‸"],
  "what begins like a rule can be typed": ["‸", ["***a", ...BACK, "b***"], "***b***‸"],
  "Backspace joins an item to the one above": [
    "- a\n- ‸b\n- c",
    [...BACK, ...BACK, ...BACK],
    "- a‸b\n- c",
  ],
  "Backspace takes an empty item out": [
    "1. a\n2. ‸\n3. c",
    [...BACK, ...BACK, ...BACK],
    "1. a‸\n2. c",
  ],
  "a list with gaps keeps them": [
    "- a\n\n- ‸b\n\n- c",
    [...BACK, ...BACK, ...BACK],
    "- a‸b\n\n- c",
  ],
  "a rule stays a rule": ["a\n‸\n---", ["x"], "a\nx‸\n\n---"],
  "a definition stays one": ["a\n‸\n[b]: u", ["x"], "a\nx‸\n\n[b]: u"],
  "the gap under HTML stays": ["<p>a</p>\n\n‸# b", BACK, "<p>a</p>\n‸\n# b"],
  "a second gap goes": ["<p>a</p>\n\n\n‸# b", BACK, "<p>a</p>\n\n‸# b"],
  "HTML does not join a paragraph": ["a‸\n<p>b</p>", ["Delete"], "a\n‸<p>b</p>"],
  "words do not join a last fence": [`${code("a")}\n‸b`, BACK, `${code("a")}‸\nb`],
  "code does not join its first fence": [code("‸a"), BACK, "```sh‸\na\n```"],
  "code does not join its last fence": [code("a‸"), ["Delete"], "```sh\na\n‸```"],
  "words after a last fence go below it": [
    `${code("a")}‸\n\n# b`,
    ["xy"],
    `${code("a")}\nxy‸\n\n# b`,
  ],
  "words after a last fence stay in its item": [
    "- ```\r\n  a\r\n  ```‸\r\n",
    [" x"],
    "- ```\r\n  a\r\n  ``` \r\n  x‸\r\n",
  ],
  "a fence can be typed, with its language": [
    "‸",
    ["````sh", "Enter", "a", "Enter", "`````"],
    "````sh\na\n`````‸",
  ],
  "Shift+Enter is a hard break": ["a‸", ["Shift-Enter", "b"], "a  \nb‸"],
  "Shift+Enter stays in its quote": ["> a‸b\r\n", ["Shift-Enter"], "> a  \r\n> ‸b\r\n"],
  "Shift+Enter goes after the span": ["**a‸**", ["Shift-Enter", "b"], "**a**  \nb‸"],
  "Shift+Enter adds no spaces to code": [code("a‸"), ["Shift-Enter"], code("a\n‸")],
  "Shift+Enter in HTML is a tag": [
    rows("<td>a‸</td>"),
    ["Shift-Enter", "Shift-Enter", "b"],
    rows("<td>a<br><br>b‸</td>"),
  ],
  "Shift+Enter puts no tag in a tag": ['<p‸ id="a">b</p>', ["Shift-Enter"], '<p\n‸id="a">b</p>'],
  "Shift+Enter adds no tag after HTML": ["<p>a</p>‸", ["Shift-Enter"], "<p>a</p>\n‸"],
  "an empty line of code goes": [code("a\n‸"), BACK, code("a‸")],
  "words do not join front matter": ["---\na: b\n---\n‸c", BACK, "---\na: b\n---‸\nc"],
  "lines of a quote join without the mark": ["> a‸\n> b", ["Delete"], "> a‸b"],

  "a wrapped paragraph is one item": [`${LONG}\nb‸c`, ["Bullets"], `- ${LONG}\nb‸c`],
  "a wrapped paragraph is one heading": [`${LONG}\nb‸c`, ["Heading"], `## ${LONG} b‸c`],
  "a wrapped paragraph is one quote": [`${LONG}\nb‸c`, ["Quote"], `> ${LONG}\n> b‸c`],
  "a heading's underline goes with its level": ["a‸\n===\n\nb", ["Heading"], "## a‸\n\nb"],
  "a formula's lines are no list": ["$$\nx‸\n$$", ["Bullets"], "$$\nx‸\n$$"],

  "typing over a paragraph keeps it apart": ["‸a\n‸\nb", ["xy"], "xy‸\n\nb"],
  "typing over a paragraph and its gap keeps both": ["‸a\r\n\r\n‸b", ["x"], "x‸\r\n\r\nb"],
  "typing over a heading keeps it one": ["‸## a\n‸\nb", ["xy"], "## xy‸\n\nb"],
  "typing over a quote keeps it one": ["‸> a\n‸> b", ["x"], "> x‸\n> b"],
  "typing over a last item keeps the gap": ["- a\n‸- b\n‸\nc", ["x"], "- a\n- x‸\n\nc"],
  "typing over a line of code keeps the fence": [
    code("‸a\n‸").replace("‸\n`", "‸`"),
    ["x"],
    code("x‸"),
  ],
  "typing over everything leaves nothing": ["‸# a\n‸", ["x"], "x‸"],
  "typing over a line break joins": ["a‸\n‸b", [" "], "a ‸b"],
  "whole lines are deleted": ["‸# a\n‸b", BACK, "‸b"],
  "Enter makes room above a heading": ["a\n\n## ‸b", ["Enter"], "a\n\n\n## ‸b"],
  "Enter makes room in a quote": ["> # ‸b\r\n", ["Enter"], ">\r\n> # ‸b\r\n"],
  "Backspace makes a heading a paragraph": ["a\n\n## ‸b", BACK, "a\n\n‸b"],
  "a heading joins without its marks": ["a‸\n## b", ["Delete"], "a‸b"],
  "words before a heading's marks go in it": ["‸## b", ["xy"], "## xy‸b"],
  "words before a quote's mark go in it": ["‸> b", ["x"], "> x‸b"],
  "a heading's level can be typed": ["‸## b", ["#"], "#‸## b"],
  "Enter goes past an underline": ["a‸\n===\n\nb", ["Enter", "x"], "a\n===\nx‸\n\nb"],
  "Enter leaves the underline to the first half": [
    "a‸ b\r\n---\r\n",
    ["Enter"],
    "a\r\n---\r\n‸b\r\n",
  ],

  "bold between punctuation and Chinese is a tag": [
    "‸注意：‸这是",
    ["Bold"],
    "<strong>‸注意：‸</strong>这是",
  ],
  "such a tag comes off again": [
    "これは‸「重要」‸です",
    ["Italic", "Italic"],
    "これは‸「重要」‸です",
  ],
  "bold between Chinese letters has markers": ["‸注意‸这是", ["Bold"], "**‸注意‸**这是"],
  "only the block that needs tags gets them": [
    "‸一\n\n二：‸三",
    ["Bold"],
    "**‸一**\n\n<strong>二：‸</strong>三",
  ],
  "bold outlasts Chinese typed after it": [
    "‸",
    ["Bold", "注意：", "Bold", "这是"],
    "<strong>注意：</strong>这是‸",
  ],
  "bold can be typed before Chinese": [
    "。‸这是",
    ["Bold", "注意：", "Bold"],
    "。<strong>注意：</strong>‸这是",
  ],
  "bold outlasts the space after it": ["**注意：** ‸这是", BACK, "<strong>注意：</strong>‸这是"],
  "bold can be typed by hand in Chinese": ["‸", ["这是**重要**的"], "这是**重要**的‸"],
  "bold comes off the selected words": ["**a ‸b‸ c**", ["Bold"], "**a** ‸b‸ **c**"],
  "italic comes off the first words": ["_‸a‸ b_", ["Italic"], "‸a‸ _b_"],
  "a strike comes off the last words": ["~~a ‸b‸~~", ["Strike"], "~~a~~ ‸b‸"],
  "bold comes off before a comma": ["**‸a‸, b**", ["Bold"], "‸a‸, **b**"],
  "bold comes off and italic stays": ["***a ‸b‸ c***", ["Bold"], "***a** ‸b‸ **c***"],
  "bold comes off a link as a whole": ["**a [‸b‸](u) c**", ["Bold"], "**a** [‸b‸](u) **c**"],
  "bold outlasts its first word": [
    "z **‸a‸ b** c",
    [...BACK, "Left", "Left", "Left"],
    "z ‸ **b** c",
  ],
  "bold's first word can be retyped": ["**‸a‸ b**", [...BACK, "x"], "**x‸ b**"],
  "a reference is not linked twice": ["[‸a‸][r]\n\n[r]: u", ["Link"], "[‸a‸][r]\n\n[r]: u"],
};

for (const [name, [before, keys, after]] of Object.entries(STORIES)) {
  test(name, () => equal(new Typist(before).press(...keys).shown, after));
}

test("rules and indented HTML are written in the same way when suggesting", () => {
  const store = { marks: new Map(), currentId: (id) => id };
  const drafting = Prec.highest(EditorState.transactionFilter.of((tr) => redirect(tr, store)));
  for (const [before, keys, after] of [
    ["‸", ["***a***"], "***a***‸"],
    STORIES["words after a rule go below it"],
    STORIES["so is one after a line of its words"],
    STORIES["no blank line stays between cells"],
    STORIES["a blank line in HTML goes with the caret"],
  ]) {
    const typist = new Typist(before, [draftsField, suggests.of(true), drafting]);
    equal(typist.press(...keys).shown, after);
  }
});

function copied(text) {
  const { state } = new Typist(text);
  const { from, to } = state.selection.main;
  const filters = state.facet(EditorView.clipboardOutputFilter);
  return filters.reduce((words, filter) => filter(words, state), state.sliceDoc(from, to));
}

test("what is copied has both halves of its markup", () => {
  equal(copied("‸a [b‸](u)"), "a [b](u)");
  equal(copied("**a‸ b** c‸"), " **b** c");
  equal(copied("**a ‸b‸ c**"), "b");
  equal(copied(`‸a\n\n${code("b‸c")}`), `a\n\n${code("b")}`);
});

test("a copy of several lines has the marks of its first", () => {
  equal(copied("## ‸a\n\nb‸"), "## a\n\nb");
  equal(copied("- [x] ‸a\n- [ ] **b‸c**"), "- [x] a\n- [ ] **b**");
  equal(copied("- ‸a\n- ‸b"), "- a\n");
  equal(copied("## ‸a‸\n\nb"), "a");
  equal(copied("- ‸a\n  b‸\n- c"), "a\n  b");
  equal(copied("- a‸b\n- c‸"), "b\n- c");
});

test("a copy of several rows is whole rows, with each cell in its column", () => {
  const table = (...body) => ["| a | b |", "|---|---|", ...body].join("\n");
  equal(copied(table("| ‸c | d |", "| e | f‸ |")), "| c | d |\n| e | f |");
  equal(copied(table("| c | ‸d |", "| e‸ | f |")), "|  | d |\n| e |  |");
  equal(copied(table("| ‸c | d |", "| ‸e | f |")), "| c | d |");
  equal(copied("> a | b\n> --|--\n> ‸c | d\n> e\\|f | g‸"), "| c | d |\n| e\\|f | g |");
  equal(copied(table("| c | d‸ |").replace("a", "‸a")), table("| c | d |"));
  equal(copied(table("| ‸c | d‸ |")), "c | d");
  equal(copied("> - ‸a\n>   - b\n> - c‸"), "- a\n  - b\n- c");
});

test("a cut takes the marks that its copy has", () => {
  const cut = (text) => {
    const typist = new Typist(text);
    typist.type("", "delete.cut");
    return typist.shown;
  };
  equal(cut("a\n\n## ‸b\n\nc‸\n\nd"), "a\n\n‸\n\nd");
  equal(cut("- [x] ‸a\n- [ ] ‸b").replace("‸", ""), "- [ ] b");
  equal(cut("a\n\n| ‸b |\n|---|\n| c‸ |\n\nd"), "a\n\n‸\n\nd");
  equal(cut("## ‸a‸\n\nb"), "## ‸\n\nb");
  equal(cut("1. ‸a\n2. b‸\n3. c\n4. d"), "1. ‸c\n2. d");
  equal(cut("- a\r\n- ‸b\r\n  - c‸\r\n\r\nd"), "- a‸\r\n\r\nd");
  equal(cut("- ‸a\n- b‸c"), "- ‸c");
  const head = "| a | b |\n|---|---|\n";
  equal(cut(`${head}| c | d |\n| ‸e | f |\n| g | h‸ |\n| i | j |`), `${head}| c | d‸ |\n| i | j |`);
  equal(cut(`${head}| c | d |\n| ‸e | f‸ |`), `${head}| c | d‸ |`);
  equal(cut("| a |\n|-|\n| ‸b‸ |"), "| a |\n|-|\n| ‸ |");
  equal(cut("> 1. ‸a\n> 2. b‸\n> 3. c"), "> 1. ‸c");
  equal(cut("> - a\n> - ‸b\n> - c‸"), "> - a‸");
  equal(cut("> - ‸a\n> - b‸"), "> ‸");
  equal(cut(`${head}| c | ‸d |\n| e | f‸ |`), `${head}| c | ‸ |`);
});

test("pasted markdown is still read beside Chinese, and beside indented HTML", () => {
  for (const [before, pasted, after] of [
    ["‸这是", "**注意：**", "<strong>注意：</strong>‸这是"],
    ["これ‸です", "*「a」*", "これ<em>「a」</em>‸です"],
    [indented("<td>‸</td>"), "a\n\n# b", indented("<td>a\n    <br>\n# b‸</td>")],
  ]) {
    const typist = new Typist(before);
    typist.type(pasted, "input.paste");
    equal(typist.shown, after);
  }
});

test("emphasis outlasts a replacement by nothing", () => {
  const typist = new Typist("a **very** b *very c* ~~d very~~ **very**");
  const changes = [...typist.text.matchAll(/very/g)].map(({ index }) => ({
    from: index,
    to: index + 4,
  }));
  typist.dispatch({ changes, userEvent: "input.replace.all" });
  equal(typist.text, "a  b  *c* ~~d~~  ");
});

test("a paste leaves no blank line in a formula", () => {
  for (const [before, pasted, after] of [
    ["$$\na‸\n$$", "+ b\n\n+ c\n", "$$\na+ b\n+ c‸\n$$"],
    ["$$\n‸a\n$$", "\\pi\n\n", "$$\n\\pi\n‸a\n$$"],
    [code("a‸"), "b\n\nc", code("ab\n\nc‸")],
  ]) {
    const typist = new Typist(before);
    typist.dispatch(placePlain(new Spot(typist.state), pasted));
    equal(typist.shown, after);
  }
});

test("the numbers after pasted items follow", () => {
  for (const [before, after] of [
    ["1. a‸\n2. b\n3. c", "1. a\n2. x\n3. y‸\n4. b\n5. c"],
    ["7. ‸a\n8. b\n   - c", "7. x\n8. y‸\n9. a\n10. b\n    - c"],
    ["1. a‸\n1. b", "1. a\n1. x\n1. y‸\n1. b"],
  ]) {
    const typist = new Typist(before);
    typist.dispatch(placeText(new Spot(typist.state), "- x\n- y"));
    equal(typist.shown, after);
  }
});

test("what is pasted or dropped on a callout's name goes into its body", () => {
  for (const [before, pasted, after] of [
    ["> [!NOTE]‸\n> b", "a", "> [!NOTE]\n> a‸\n> b"],
    ["> ‸[!NOTE]", "a\n\nb", "> [!NOTE]\n> a\n>\n> b‸"],
    ["- > [!TIP]‸", "a", "- > [!TIP]\n  > a‸"],
    ["> [!NOTE]‸\r\n> b", "a", "> [!NOTE]\r\n> a‸\r\n> b"],
    ["!!! note‸\n    b", "a", "!!! note\n    a‸\n    b"],
    ['!!! note "T"‸', "a", '!!! note "T"\n    a‸'],
    [":::tip‸\nb\n:::", "a", ":::tip\na‸\nb\n:::"],
    ["> [!NOTE]‸\n> b", ["![a](a.png)"], "> [!NOTE]\n> ![a](a.png)‸\n> b"],
    ["!!! note‸", ["![a](a.png)"], "!!! note\n    ![a](a.png)‸"],
    ["> [!NOTE] T‸", "a", "> [!NOTE] Ta‸"],
    ["> [!NOTE]\n> b‸", "a", "> [!NOTE]\n> ba‸"],
    ["> [!‸NOTE‸]", "TIP", "> [!TIP‸]"],
  ]) {
    const typist = new Typist(before);
    const place = Array.isArray(pasted) ? placeReferences : placeText;
    typist.dispatch(place(new Spot(typist.state), pasted));
    equal(typist.shown, after);
  }
});
