// The page says one true thing, and stops saying it when its cause is gone.
import { deepEqual, doesNotMatch, equal, match, notEqual } from "node:assert/strict";
import { test } from "node:test";
import { offerWords } from "../src/banners/wording";
import { transition } from "../src/net/machine";
import { World } from "./world";

const PASSING = {
  internal: /fault/,
  "client-too-old": /too old/,
  "too-slow": /fell behind/,
  "rate-limited": /slow down/,
  restarting: /restarting/,
  "store-unavailable": /Storage/,
  "live-authority-unavailable": /Live authority/,
  max_open_files: /server is full/,
};

for (const [reason, title] of Object.entries(PASSING)) {
  test(`${reason} is named while it lasts, and the text is sent afterwards`, async (t) => {
    const world = new World(t);
    const tab = await world.open("ed");
    world.server.closing = reason;
    tab.type(" more");
    await world.pass();
    match(tab.notice.title, title);
    notEqual(tab.state, "Saved");
    world.server.closing = undefined;
    await world.pass(6000);
    deepEqual([tab.notice, tab.state, world.server.text], [undefined, "Saved", "Text more"]);
  });
}

test("a pause ends by itself, and the page does not flicker while it waits", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.pause();
  await world.pass();
  const shown = tab.states.length;
  await world.pass(30_000);
  deepEqual([tab.notice.cause, tab.states.length], ["paused", shown]);
  world.server.pause(false);
  await world.pass(16_000);
  deepEqual([tab.notice, tab.state], [undefined, "Saved"]);
});

test("a paused page learns that its link was revoked meanwhile", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.pause();
  await world.pass();
  world.server.revoke("ed");
  await world.pass(5000);
  equal(tab.notice.cause, "unauthorized");
});

test("the server is not called unreachable once it has answered", async (t) => {
  const world = Object.assign(new World(t), { online: false });
  const tab = await world.open("ed");
  match(tab.notice.title, /cannot be reached/);
  const whileJoining = [];
  const { connection } = tab;
  connection.changed.on(() => connection.state.name === "joining" && whileJoining.push(tab.notice));
  await world.mend();
  deepEqual(whileJoining, [undefined]);
});

test("a bystander is told calmly, and never that nothing was lost beside an offer", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  const tones = new Set();
  tab.connection.changed.on(() => tones.add(tab.notice?.tone ?? "info"));
  world.server.changeAccess();
  await world.pass();
  deepEqual([...tones], ["info"]);
  match(tab.notice.text, /Nothing was lost/);

  world.server.maxLength = 5;
  tab.type(" too long");
  await world.pass();
  equal(tab.notice, undefined, "the offer names the cause");
  world.server.changeAccess();
  await world.pass();
  match(tab.notice.title, /stale/);
  doesNotMatch(tab.notice.text, /Nothing was lost/);
});

test("two texts that were set aside in the same minute read differently", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.maxLength = 5;
  for (const words of [" one", " two"]) {
    tab.type(words);
    await world.pass();
  }
  const [first, second] = tab.queue.offered().map((offer) => offerWords(offer, "noon").text);
  match(first, /“one”/);
  match(second, /“two”/);
});

test("edits are said to be kept only if the browser can keep them", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.closing = "store-unavailable";
  tab.type(" a");
  await world.pass();
  match(tab.notice.text, /are kept in this browser/);
  Object.assign(world, { localWorks: false, databasesWork: false });
  tab.type(" b");
  await world.pass();
  match(tab.notice.text, /cannot store your edits/);
});

test("what held a comment up is not said once the server is out of reach", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  const full = { code: "STORE_UNAVAILABLE", error: "Full." };
  world.server.proxy = () => Response.json(full, { status: 503 });
  tab.comment("Why?");
  await world.pass();
  equal(tab.notice.cause, "store-unavailable");
  world.cut();
  await world.pass(5000);
  deepEqual([tab.notice, tab.state], [undefined, "Offline"]);
});

test("the end of a text on offer is quoted from the start of a word", () => {
  const ending = (text) => offerWords({ kind: "edits", text }, "noon").text.split("ending ")[1];
  equal(ending("In the big hall."), "“In the big hall.”.");
  equal(
    ending("In the big hall. Bring the slides and a pen.\n\nLast line here.\n"),
    "“…Bring the slides and a pen. Last line here.”.",
  );
});

test("a session found stale after a time offline is renewed at once, but not over and over", () => {
  const delay = (reason) =>
    transition(
      { name: "joining", reason, failures: 9 },
      { type: "dropped", reason: "session-stale" },
    ).delayMs;
  deepEqual([delay("offline"), delay("session-stale")], [0, 5000]);
});
