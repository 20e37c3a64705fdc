// Which members a half-typed mention offers.
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { matching, mentionAt } from "../src/account/handles";

test("a mention begins at an @ that is not inside a word", () => {
  deepEqual(mentionAt("Ask (@an now", 8), { from: 5, typed: "an" });
  deepEqual(mentionAt("@", 1), { from: 0, typed: "" });
  deepEqual(mentionAt("@bo/@an", 7), { from: 4, typed: "an" });
  for (const text of ["mail@an", "é@an", "@an ", "`@an", "a/@an"])
    equal(mentionAt(text, text.length), undefined, text);
});

test("handles come before names, and accents and case do not matter", () => {
  const members = [
    { handle: "lead", name: "Chief Éditor" },
    { handle: "editor", name: "Second" },
    { handle: "credit", name: "Unedited" },
  ];
  const handles = matching(members, "ED").map(({ handle }) => handle);
  deepEqual(handles, ["editor", "lead"]);
});

test("a disabled member, whom no mention reaches, is not offered", () => {
  const members = [
    { handle: "cy", name: "Cy", disabled: true },
    { handle: "cyd", name: "Cyd", disabled: false },
  ];
  deepEqual(matching(members, "cy"), [members[1]]);
});
