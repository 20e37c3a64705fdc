// What each key and command does in tables, lists, code and emphasis. `‸` is the caret.
import { equal, match } from "node:assert/strict";
import { test } from "node:test";
import { Typist } from "./typist";

const table = (...rows) => ["| a | b |", "|---|---|", ...rows].join("\n");
const nestedTable = (margin) => table("| c | d |").replace(/^/gm, margin);
const LONG = "This line is about as long as the lines of a file that is wrapped";

const STORIES = {
  "emphasis passes over displayed maths": [
    "‸a\n\n$$\nx\n=\ny\n$$\n\n$$z$$\n\nb $$c$$‸",
    ["Italic"],
    "*‸a*\n\n$$\nx\n=\ny\n$$\n\n$$z$$\n\n*b $$c$$‸*",
  ],
  "also where the maths is in a paragraph": [
    "> ‸a\n> $$\n> x\n> $$\n> b‸",
    ["Bold"],
    "> **‸a**\n> $$\n> x\n> $$\n> **b‸**",
  ],
  "emphasis comes off the words around displayed maths": [
    "*‸a*\n$$\nx\n$$\n*b‸*",
    ["Italic"],
    "‸a\n$$\nx\n$$\nb‸",
  ],
  "and off maths that has it": ["‸*$$\nx\n$$*‸", ["Italic"], "‸$$\nx\n$$‸"],
  "Tab takes an item's table along": [
    `1. x\n2. y‸\n\n${nestedTable("   ")}\n\n   z`,
    ["Tab"],
    `1. x\n   1. y‸\n\n${nestedTable("      ")}\n\n      z`,
  ],
  "and so does Shift+Tab, in a quote too": [
    `> - x\n>   - y‸\n>\n${nestedTable(">     ")}`,
    ["Shift-Tab"],
    `> - x\n> - y‸\n>\n${nestedTable(">   ")}`,
  ],
  "a table stays in an item whose number grows": [
    `8. x‸\n9. y\n\n${nestedTable("   ")}`,
    ["Enter", "z"],
    `8. x\n9. z‸\n10. y\n\n${nestedTable("    ")}`,
  ],
  "a table that opens an item takes its new marker": [
    `- x‸\n- ${nestedTable("  ").trimStart()}`,
    ["Numbers"],
    `1. x‸\n2. ${nestedTable("   ").trimStart()}`,
  ],
  "a table leaves the list with its item": [
    `- ‸x\n\n${nestedTable("  ")}\n- y`,
    ["Backspace"],
    `‸x\n\n${nestedTable("")}\n\n- y`,
  ],
  "a table among the selected blocks is quoted with them": [
    `‸x\n\n${nestedTable("")}\n\ny‸`,
    ["Quote"],
    `> ‸x\n>\n${nestedTable("> ")}\n>\n> y‸`,
  ],
  "and leaves the quote with its list": [
    `> - x‸\n>\n${nestedTable(">   ")}\n> - y`,
    ["Quote"],
    `- x‸\n\n${nestedTable("  ")}\n- y`,
  ],
  "a typed pipe is text": [table("| c‸ | d |"), ["|x"], table("| c\\|x‸ | d |")],
  "an escaped pipe goes as one": [table("| c\\|‸ | d |"), ["Backspace"], table("| c‸ | d |")],
  "a backslash escapes no border": [table("|c‸|d|"), ["\\"], table("|c\\‸ |d|")],
  "Backspace stops at a cell's start": [
    table("| c | ‸d |"),
    ["Backspace", "Mod-Backspace"],
    table("| c | ‸d |"),
  ],
  "Delete stops at the last cell's end": [
    `${table("| c | d‸ |")}\n\ne`,
    ["Delete"],
    `${table("| c | d‸ |")}\n\ne`,
  ],
  "Backspace from below steps into the table": [
    `${table("| c | d |")}\n\n‸e`,
    ["Backspace", "Backspace"],
    `${table("| c | d‸ |")}\n\ne`,
  ],
  "words under a table are a paragraph": [
    `${table("| c‸ | d |")}\n`,
    ["ArrowDown", "e"],
    `${table("| c | d |")}\n\ne‸`,
  ],
  "a list over a table leaves its head alone": [`‸\n${table()}`, ["- e"], `- e‸\n\n${table()}`],
  "Shift+Enter breaks a line in its cell": [
    table("| c‸ | d |"),
    ["Shift-Enter", "e"],
    table("| c<br>e‸ | d |"),
  ],
  "a selection clears cells, and takes whole rows": [
    table("| c‸c | d |", "| e | f |", "| g‸g | h |"),
    ["x"],
    table("| cx‸ |  |", "| g | h |"),
  ],
  "a selected table goes": [`‸x\n\n${table("| c | d |")}‸`, ["Backspace"], "‸"],
  "a row without outer pipes gets one when it needs it": [
    "a | b\n--|--\n‸c | d",
    ["- "],
    "a | b\n--|--\n| - ‸c | d",
  ],
  "typing beyond the columns adds one": [
    table("| c | d | e‸ |"),
    ["f"],
    "| a | b |  |\n|---|---| --- |\n| c | d | ef‸ |",
  ],
  "Tab adds a cell that a row lacks": [table("| c‸ |"), ["Tab", "d"], table("| c | d‸ |")],
  "a table can be typed by hand": [
    "",
    ["| a | b |", "Enter", "|---|---|", "Enter", "| c | d |", "Enter", "Enter", "e"],
    `${table("| c | d |")}\n\ne‸`,
  ],
  "Enter gets above a table at the top": ["| ‸a |\n|---|", ["Enter", "b"], "b‸\n\n| a |\n|---|"],
  "a column is added": [
    table("| c‸ | d |"),
    ["Add column after", "e"],
    "| a |  | b |\n|---| --- |---|\n| c | e‸ | d |",
  ],
  "a column is deleted": ["a | b\n--|--\n‸c | d", ["Delete column"], "| b |\n|-- |\n| d‸ |"],
  "a column is aligned": [table("| c | d‸ |"), ["right"], "| a | b |\n|---|--:|\n| c | d‸ |"],
  "numbers follow Tab and Shift+Tab": [
    "",
    ["1. a", "Enter", "Tab", "b", "Enter", "c", "Enter", "Shift-Tab", "d", "Enter", "e"],
    "1. a\n   1. b\n   2. c\n2. d\n3. e‸",
  ],
  "an item takes its children along": [
    "1. a\n2. b‸\n   - c\n3. d",
    ["Tab"],
    "1. a\n   1. b‸\n      - c\n2. d",
  ],
  "an outdented item takes its new list's marker": [
    "1. a\n   - b‸\n   - c\n2. d",
    ["Shift-Tab"],
    "1. a\n2. b‸\n   - c\n3. d",
  ],
  "children move when a number grows": [
    "8. a‸\n9. b\n   - c",
    ["Enter"],
    "8. a\n9. ‸\n10. b\n    - c",
  ],
  "a list of ones stays so": ["1. a‸\n1. b", ["Enter"], "1. a\n1. ‸\n1. b"],
  "Backspace makes an item a paragraph": ["1. a\n2. ‸b\n3. c", ["Backspace"], "1. a\n\n‸b\n\n2. c"],
  "Delete joins items without a marker": ["- a‸\n- b", ["Delete"], "- a‸b"],
  "the caret passes over a marker": ["- a\n- ‸b", ["Left", "x", "Right", "y"], "- ax\n- y‸b"],
  "a nested item that is left empty is no underline": [
    "- a‸",
    ["Enter", "Tab", "Left"],
    "- a‸\n\n  - ",
  ],
  "words on a blank line stay in their item": [
    "- a\n  - b\n‸\n    - c",
    ["d"],
    "- a\n  - b\n    d‸\n    - c",
  ],
  "no break comes before an item's words": [
    "1. ‸a\n2. b‸ c\n3. d",
    ["Shift-Enter"],
    "1. ‸ c\n3. d",
  ],
  "a list changes its kind as a whole": ["- a‸\n  - b\n- c", ["Numbers"], "1. a‸\n   - b\n2. c"],
  "a fence closes after an indented line": [
    "",
    ["```", "Enter", "    a", "Enter", "```", "Enter", "b"],
    "```\n    a\n```\nb‸",
  ],
  "a fence closes in its item": [
    "- ‸",
    ["```", "Enter", "    a", "Enter", "```"],
    "- ```\n      a\n  ```‸",
  ],
  "Enter leaves a link": ["‸a‸", ["Link", "x.org", "Enter", " b"], "[a](x.org) b‸"],
  "Tab goes through a link": ["- ‸", ["Link", "a", "Tab", "my file", "Tab"], "- [a](<my file>)‸"],
  "bold ends before its last space": ["a ‸", ["Bold", "very ", "Bold", "b"], "a **very** b‸"],
  "bold that was never typed in goes": ["a ‸", ["Bold", "Bold", "b"], "a b‸"],
  "bold is per block and per cell": [
    `# ‸a\n\n- [ ] b **c** d\n\n| e | f‸ |\n|-|-|`,
    ["Bold"],
    "# **‸a**\n\n- [ ] **b c d**\n\n| **e** | **f‸** |\n|-|-|",
  ],
  "bold comes off several blocks": ["‸**a**\n\n**b**‸", ["Bold"], "‸a\n\nb‸"],
  "bold comes off several blocks that are italic too": [
    "‸***a***\n\n***b***‸",
    ["Bold"],
    "*a*\n\n*b*",
  ],
  "bold takes in a link that it would cut": ["‸a [b‸ c](d)", ["Bold"], "**‸a [b c](d)‸**"],
  "bold leaves a callout its name": [
    "‸a\n\n> [!NOTE]\n> b\n> c‸",
    ["Bold"],
    "**a**\n\n> [!NOTE]\n> **b\n> c**",
  ],
  "italic takes a callout's title apart from its body, and comes off again": [
    "‸> [!faq] a\n> b‸",
    ["Italic", "Bold", "Bold"],
    "> [!faq] *a*\n> *b*",
  ],
  "bold leaves a heading its id": ["‸## a {#b}\n\nc‸", ["Bold"], "## **a** {#b}\n\n**c**"],
  "a sign in a formula that is not closed yet starts no list": [
    "",
    ["$$", "Enter", "a", "Enter", "- b", "Enter", "+ c", "Enter", "$$"],
    "$$\na\n- b\n+ c\n$$‸",
  ],
  "Enter in a formula stays in its item": [
    "1. $$‸",
    ["Enter", "- a", "Enter", "b", "Enter", "$$", "Enter", "c"],
    "1. $$\n   - a\n   b\n   $$\n2. c‸",
  ],
  "Enter in a closed formula starts no item": ["- $$a‸$$", ["Enter"], "- $$a\n  ‸$$"],
  "a list under a formula goes on": ["$$\na\n$$\n- b‸", ["Enter"], "$$\na\n$$\n- b\n- ‸"],
  "a formula is quoted whole": ["$$\na‸\n+b\n$$", ["Quote"], "> $$\n> a‸\n> +b\n> $$"],
  "a table goes below a formula": [
    "$$\na‸\n$$",
    ["Table"],
    "$$\na\n$$\n\n| Column 1 | Column 2 | Column 3 |\n| --- | --- | --- |\n|  |  |  |",
  ],
  "a list passes over lines that are only markup": [
    "‸a\n\n---\n\n[^1]: b\n\n[c]: d\n\n<!-- e -->\n\n> [!NOTE]\n> f\n\n:::tip\ng\n:::‸",
    ["Bullets"],
    "- a\n\n---\n\n[^1]: b\n\n[c]: d\n\n<!-- e -->\n\n> [!NOTE]\n> - f\n\n:::tip\n- g\n:::",
  ],
  "Enter splits bold with its item": ["- **a‸ b**", ["Enter"], "- **a**\n- ‸**b**"],
  "Enter keeps the rest of a footnote in it": [
    "[^1]: a‸ b",
    ["Enter", "Enter"],
    "[^1]: a\n\n    ‸b",
  ],
  "Enter keeps a footnote's later paragraphs": [
    "[^1]: a‸\n\n    c",
    ["Enter", "Enter", "b"],
    "[^1]: a\n\n    b‸\n\n    c",
  ],
  "Enter keeps a quoted footnote whole": [
    "> [^1]: a‸ b",
    ["Enter", "Enter"],
    "> [^1]: a\n>\n>     ‸b",
  ],
  "Enter above an item's code counts the later items on": [
    "1. a‸\n   ```sh\n   x\n   ```\n2. b",
    ["Enter", "c"],
    "1. a\n2. c‸\n   ```sh\n   x\n   ```\n3. b",
  ],
  "Enter after a callout's title stays in it": [
    "!!! note‸\n    b",
    ["Enter", "a"],
    "!!! note\n    a‸\n    b",
  ],
  "Enter at a footnote's end makes room for the next": [
    "[^1]: a‸",
    ["Enter", "[^2]: b"],
    "[^1]: a\n[^2]: b‸",
  ],
  "code can hold a backtick": ["‸a`b‸", ["Code"], "`` a`b ``"],
  "a typed break in a wrapped paragraph is a hard one": [
    "",
    [LONG, "Enter", "a", "Enter", "b"],
    `${LONG}  \na  \nb‸`,
  ],
  "a blank line needs no hard break": ["", [LONG, "Enter", "Enter", "a"], `${LONG}\n\na‸`],
};

for (const [name, [before, keys, after]] of Object.entries(STORIES)) {
  test(name, () => {
    const typist = new Typist(before).press(...keys);
    equal(after.includes("‸") ? typist.shown : typist.text, after);
    equal(typist.refusals.join(), "");
  });
}

test("what a table cannot hold is refused with a reason", () => {
  for (const command of ["Bullets", "Numbers", "Tasks", "Heading"]) {
    const typist = new Typist(table("| c‸ | d |")).press(command);
    equal(typist.shown, table("| c‸ | d |"));
    match(typist.refusals.join(), /cannot hold/);
  }
});
