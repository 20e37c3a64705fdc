import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import targets from "../../../tests/support/link_targets.json";
import { begunIn, offersFor } from "../src/space/completing";
import { matching, splitAtWords } from "../src/space/matching";
import { addressOf } from "../src/space/paths";
import { chosenIn, inBatches } from "../src/space/picking";
import { Paths } from "../src/space/resolving";
import { rowsOf, treeOf, treeOrder } from "../src/space/rows";

const paths = new Paths(targets.paths);
const entries = targets.paths.map((path) => ({
  path,
  kind: path.endsWith(".md") ? "document" : "file",
}));

test("an address leads where the server says that it does", () => {
  for (const [source, address, wanted] of targets.addresses)
    equal(paths.atAddress(source, address) ?? null, wanted, `${address} in ${source}`);
});

test("a wiki link leads where the server says that it does", () => {
  for (const [source, link, wanted] of targets.wiki)
    equal(paths.named(source, link) ?? null, wanted, `${link} in ${source}`);
});

test("the address that is written for a path leads to it, from any document", () => {
  for (const source of targets.paths)
    for (const target of targets.paths)
      equal(paths.atAddress(source, addressOf(source, target)), target);
  equal(addressOf("docs/api/ops.md", "docs/my notes.md"), "../my%20notes.md");
});

function offered(before, source = "docs/setup.md") {
  const headingsOf = (path) => [
    { text: `Goals of ${path}`, id: "goals" },
    { text: "A | B", id: "a--b" },
  ];
  const begun = begunIn(before);
  return begun && offersFor({ source, entries, paths, headingsOf }, begun).map(({ text }) => text);
}

test("a wiki link is completed with the shortest name that leads to the right document", () => {
  deepEqual(offered("See [[idea").slice(0, 4), [
    "a/b/Idea",
    "Idea",
    "archive/Idea",
    "notes/deep/Idea",
  ]);
  deepEqual(offered("[[plan"), ["/Plan", "Plan"]);
  deepEqual(offered("![[").sort(), ["docs/img/shot.png", "shot.png"]);
  deepEqual(offered("[[Plan#"), ["Plan#Goals of docs/Plan.md", "Plan#a--b"]);
});

test("an address is completed from the document's folder, and only while its link is open", () => {
  deepEqual(offered("[the plan](../pla"), ["../Plan.md", "Plan.md"]);
  deepEqual(offered("![](sh"), ["../assets/shot.png", "img/shot.png"]);
  deepEqual(offered("[a](Plan.md#go"), ["Plan.md#goals"]);
  for (const before of ["[a](https://pla", "[a](b) pla", "[[a]] pla", "[[a|pla", "(pla"])
    equal(offered(before), undefined, before);
});

test("the switcher puts a name before a title, a folder and scattered letters", () => {
  const list = [
    { path: "r/e/s/u/m/e.md" },
    { path: "resume/old.md" },
    { path: "cv.md", title: "My resume" },
    { path: "other.md" },
    { path: "jobs/Résumé.md" },
  ];
  const found = (query) => matching(list, query, 9).map(({ path }) => path);
  deepEqual(found("RESUME"), ["jobs/Résumé.md", "cv.md", "resume/old.md", "r/e/s/u/m/e.md"]);
  deepEqual(found("old res"), ["resume/old.md"]);
  deepEqual(found("(.*"), []);
});

test("a result's words are found whatever their case and accents", () => {
  deepEqual(splitAtWords("😀 Le CAFE\u0301 noir", "café"), ["😀 Le ", "CAFE\u0301", " noir"]);
  deepEqual(splitAtWords("東京の地図", "地図 ("), ["東京の", "地図"]);
  deepEqual(splitAtWords("plain", ""), ["plain"]);
});

test("the tree has folders first, in natural order, with the marks of all that is in them", () => {
  const items = treeOf([
    { path: "10.md" },
    { path: "2.md", openMarks: 1 },
    { path: "z/deep/b.md", openMarks: 2 },
    { path: "z/a.md", openMarks: 3 },
  ]);
  const rows = rowsOf(items, (folder) => folder === "z");
  deepEqual(
    rows.map(({ item, level }) => `${level} ${item.name} ${item.marks}`),
    ["1 z 5", "2 deep 2", "2 a.md 3", "1 2.md 1", "1 10.md 0"],
  );
});

test("a list of paths sorts as the tree does", () => {
  const inTree = rowsOf(treeOf(entries), () => true).flatMap(({ item }) => item.entry ?? []);
  deepEqual([...entries].sort(treeOrder), inTree);
});

test("a chosen folder's hidden parts are named once, and a large file is sent alone", () => {
  const file = (path, size = 1) => ({ webkitRelativePath: `vault/${path}`, size });
  const { files, skipped } = chosenIn([
    file("a.md"),
    file(".git/HEAD"),
    file(".git/config"),
    file("film.mp4", 9e6),
    file("b/c.md"),
    file("b/d.md"),
  ]);
  deepEqual(skipped, [{ path: ".git", error: "It is hidden." }]);
  deepEqual(
    inBatches(files).map((batch) => batch.map(({ path }) => path)),
    [["a.md"], ["film.mp4"], ["b/c.md", "b/d.md"]],
  );
});
