// What a formula shows, which is the same in the editor, on paper and in the export.
import { doesNotMatch, equal } from "node:assert/strict";
import { test } from "node:test";
import * as temml from "../src/syntax/temml";
import { optionsFor, texOf } from "../src/syntax/tex";

function mathml(source) {
  const tex = texOf(source);
  return temml.renderToString(tex, optionsFor(tex, source.startsWith("$$")));
}

const shown = (source) => mathml(source).replace(/<[^>]*>/g, "");
const within = (name, rows) => `$$\\begin{${name}}${rows}\\end{${name}}$$`;

test("a formula keeps a dollar at its end, and a star that is escaped for markdown", () => {
  equal(shown("$5\\$$"), "5$");
  equal(shown("$$5\\$$$"), "5$");
  equal(shown("$`5\\$`$"), "5$");
  equal(shown("$a^\\*$"), shown("$a^*$"));
  equal(texOf("$$a\\\\*b$$"), "a\\\\*b");
});

test("no equation is numbered by a count of those that happen to be drawn", () => {
  for (const name of ["align", "gather", "equation", "multline"])
    doesNotMatch(mathml(within(name, "a=b")), /tml-eqn/);
  doesNotMatch(mathml(within("alignat", "{1}a&=b")), /tml-eqn/);
  equal(shown(within("align", "a\\tag{7}\\\\b")), "a(7)b");
});

test("a reference shows its label, and so does the equation that has no tag", () => {
  equal(shown("$\\eqref{eq:a_1}$"), "(eq:a_1)");
  equal(shown("$\\ref{a}$"), "a");
  equal(shown("$$x\\label{eq:a_1}$$"), "x(eq:a_1)");
  equal(shown(within("align", "a\\label{p}\\\\b\\\\c\\label{q}")), "a(p)bc(q)");
  equal(shown(within("equation", "\\label{p}\\begin{split}a\\\\b\\end{split}")), "ab(p)");
});

test("a label that has no place for a tag spoils nothing", () => {
  equal(shown("$$x\\tag{1}\\label{a}$$"), "x(1)");
  equal(shown("$x\\label{a}$"), "x");
  equal(shown(within("aligned", "a\\label{p}\\\\b\\label{q}")), "ab");
});

test("a sign that is escaped twice, as GitHub needs, is that sign", () => {
  equal(shown(String.raw`$\\{p \in \\{0,1\\}^{8}\\}$`), shown(String.raw`$\{p \in \{0,1\}^{8}\}$`));
  equal(texOf(String.raw`$50\\% \\, a\\_b$`), String.raw`50\% \, a\_b`);
  equal(texOf("$a &lt; b &gt; c$"), "a < b > c");
});

test("a row may still start with a group or a sign, and maths in backticks is as written", () => {
  for (const tex of [String.raw`a\\{b}`, String.raw`\begin{matrix}a\\{b}\\,c\\%\end{matrix}`])
    equal(texOf(`$$${tex}$$`), tex);
  equal(texOf("$`a\\\\,b`$"), "a\\\\,b");
});

test("the commands that GitHub's MathJax has and Temml lacks are typeset", () => {
  for (const [written, plain] of [
    [String.raw`$x \mbox{ if } y$`, String.raw`$x \text{ if } y$`],
    [String.raw`$\require{cancel}\cancel{x}$`, String.raw`$\cancel{x}$`],
    [String.raw`$$\displaylines{a \\ {b}}$$`, within("gathered", String.raw`a \\ {b}`)],
  ])
    equal(mathml(written), mathml(plain));
  for (const name of ["eqnarray", "eqnarray*"])
    equal(shown(within(name, String.raw`a &=& b \nonumber \\ c &=& d`)), "a=bc=d");
});
