// Offline edits that meet what others did to the same passage, whichever page sends them.
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { World } from "./world";

const [FIRST, LAST] = ["First stays.\n\n", "Last stays.\n"];
const BUDGET = "The rest goes to travel and food.\n\n";
const TEXT = FIRST + BUDGET + LAST;

/** Each edit is `[old, new, before]`: it replaces `old` where that first follows `before`. */
function edit(text, edits) {
  for (const [old, words, before = ""] of edits) {
    const at = text.toString().indexOf(before + old) + before.length;
    text.insert(at + old.length, words);
    text.delete(at, old.length);
  }
}

const TWO_OTHERS = "is closed, and two others open";
const OVERTAKEN = "stays open, and another is back first";

/**
 * What becomes of the tab that made the edits, up to the moment when the network is back.
 * A tab that is returned is the first to reconnect.
 */
const WAYS = {
  "stays open": async () => {},
  "is reloaded": async (world, tab) => {
    tab.close();
    await world.open("ed");
  },
  [TWO_OTHERS]: async (world, tab) => {
    tab.close();
    await Promise.all([world.open("ed"), world.open("ed")]);
  },
  "is closed, and the home page sends": async (world, tab) => {
    tab.close();
    await world.open();
  },
  "is closed beside another": async (_world, tab) => tab.close(),
  "stays open, and another opens": async (world, tab) => {
    await world.open("ed");
    return tab;
  },
  [OVERTAKEN]: (world) => world.open("ed"),
};

async function cross(context, way, ours, theirs, start = TEXT) {
  context.mock.method(Math, "random", () => 0.5); // no jitter in the order of reconnecting
  const world = new World(context, start);
  if (way === "is closed beside another") await world.open("ed");
  const tab = await world.open("ed");
  world.cut();
  edit(tab.connection.replica.text, ours);
  await world.pass(100);
  const first = await WAYS[way](world, tab);
  await world.pass();
  edit(world.server.doc.getText("markdown"), theirs);
  world.online = true;
  first?.connection.retry();
  await world.mend();
  const { queue } = await world.open();
  deepEqual(queue.waiting(), []);
  deepEqual(queue.offered(), []);
  const told = [...queue.shelf.all("crossing").values()];
  return [world.server.text, ...told.map(({ kind, text }) => `${kind}: ${text}`)];
}

const MOVE = [
  [BUDGET, ""],
  ["", BUDGET, LAST],
];
const HOTELS = ["", ", hotels", "travel"];

for (const way of Object.keys(WAYS)) {
  test(`edits follow a moved passage, once, if their tab ${way}`, async (context) => {
    const ours = [HOTELS, ["rest", "half"]];
    deepEqual(await cross(context, way, ours, MOVE), [
      `${FIRST}${LAST}The half goes to travel, hotels and food.\n\n`,
    ]);
  });

  if (way === TWO_OTHERS || way === OVERTAKEN) continue;
  test(`a deleted passage that was reworded is back whole if the tab ${way}`, async (context) => {
    deepEqual(await cross(context, way, [[BUDGET, ""]], [["travel", "trains"]]), [
      TEXT.replace("travel", "trains"),
      "reworded: The rest goes to trains and food.",
    ]);
  });
}

test("if a second tab sends the deletion first, the banner says what is left", async (context) => {
  deepEqual(await cross(context, OVERTAKEN, [[BUDGET, ""]], [["travel", "trains"]]), [
    `${FIRST}trains${LAST}`,
    "reworded: trains",
  ]);
});

const TWO = `${FIRST}One more goes.\n\n${BUDGET}${LAST}`;
for (const [name, ours, theirs, text, told, start] of [
  ["its first word", [[BUDGET, ""]], [["The", "A"]], TEXT.replace("The", "A"), "reworded"],
  [
    "a word before it",
    [[BUDGET, ""]],
    [["", "So ", FIRST]],
    TEXT.replace("The", "So The"),
    "reworded",
  ],
  ["all of it", [[BUDGET, ""]], [[BUDGET, "New.\n\n"]], `${FIRST}New.\n\n${LAST}`, "reworded"],
  [
    "part of a line",
    [[" to travel and food", ""]],
    [["and", "or"]],
    TEXT.replace("and", "or"),
    "reworded",
  ],
  [
    "one of two",
    [[`One more goes.\n\n${BUDGET}`, ""]],
    [["and", "or"]],
    TEXT.replace("and", "or"),
    "reworded",
    TWO,
  ],
  [
    "one of two, cut with the break before",
    [[`\n\nOne more goes.\n\n${BUDGET.trim()}`, ""]],
    [["and", "or"]],
    TEXT.replace("and", "or"),
    "reworded",
    TWO,
  ],
  [
    "a new paragraph in it",
    [[`One more goes.\n\n${BUDGET}`, ""]],
    [["", "New.\n\n", "goes.\n\n"]],
    `${FIRST}New.\n\n${LAST}`,
    undefined,
    TWO,
  ],
  [
    "a word beside it",
    [[" and food", ""]],
    [["", " far", "travel"]],
    TEXT.replace(" and food", " far"),
  ],
  ["another passage", [[BUDGET, ""]], [["Last", "This"]], `${FIRST}This stays.\n`],
  ["the same deletion", [[BUDGET, ""]], [[BUDGET, ""]], FIRST + LAST],
  ["the same rewording", [["food", "tea"]], [["food", "tea"]], TEXT.replace("food", "tea")],
  [
    "typing in a deleted passage",
    [HOTELS],
    [[BUDGET, ""]],
    `${FIRST}, hotels\n${LAST}`,
    "stranded",
  ],
  [
    "typing beside a deleted word",
    [HOTELS],
    [[" and food", ""]],
    TEXT.replace(" and food", ", hotels"),
  ],
]) {
  test(`crossed edits leave no fragment untold: ${name}`, async (context) => {
    const [stored, ...banners] = await cross(context, "stays open", ours, theirs, start);
    equal(stored, text);
    deepEqual(
      banners.map((banner) => banner.split(":")[0]),
      told ? [told] : [],
    );
  });
}

for (const way of ["stays open", "is closed, and the home page sends"])
  test(`two wordings of a word stay apart, and both are told, if the tab ${way}`, async (context) => {
    deepEqual(await cross(context, way, [["travel", "taxis"]], [["travel", "trains"]]), [
      TEXT.replace("travel", "taxis trains"),
      "reworded: taxis trains",
    ]);
  });
