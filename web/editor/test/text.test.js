// Typed text is stored, queued or on offer, whichever tab or link it came from.
import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import { World } from "./world";

const typeLeft = (tab) => tab.type(" left");

test("a tab sends what a closed one left, and is not Saved until it has", async (t) => {
  const world = new World(t);
  const other = await world.open("ed");
  await world.leave("ed", typeLeft);
  const early = [];
  other.connection.changed.on(() => other.state === "Saved" && early.push(world.server.text));
  await world.mend();
  deepEqual([other.state, other.text, other.offered], ["Saved", "Text left", []]);
  ok(!early.includes("Text"));
});

test("a crashed tab's text is sent once it has been silent for a while", async (t) => {
  const world = new World(t);
  const [home, tab] = [await world.open(), await world.open("ed")];
  tab.type(" left");
  tab.crash();
  await world.pass(2000);
  equal(world.server.text, "Text");
  await world.pass(5000);
  deepEqual([world.server.text, home.queue.waiting()], ["Text left", []]);
});

test("it goes with its own link and name, whatever the open page has", async (t) => {
  const world = new World(t);
  world.local["coedit:name"] = '"Ann"';
  await world.leave("ed", typeLeft);
  world.local["coedit:name"] = '"Bo"';
  for (const token of [world.server.link("boss", "owner"), "ed"]) await world.open(token);
  await world.mend();
  deepEqual([world.server.text, world.server.writers], ["Text left", ["ed/Ann"]]);
});

const BARS = {
  unauthorized: (server) => server.revoke("ed"),
  paused: (server) => server.pause(),
  "history-replaced": (server) => server.replace("Text"),
  "read-only": (server) => server.changeAccess(() => server.link("ed", "viewer")),
  "too-large": (server) => Object.assign(server, { maxLength: 5 }),
  deleted: (server) => Object.assign(server, { deleted: true }),
};

for (const [cause, bar] of Object.entries(BARS)) {
  test(`what a closed tab left is offered as ${cause}, and never sent later`, async (t) => {
    const world = new World(t);
    const owner = await world.open(world.server.link("boss", "owner"));
    await world.leave("ed", typeLeft);
    bar(world.server);
    await world.mend();
    const edits = owner.queue.offered().filter(({ kind }) => kind === "edits");
    deepEqual(
      edits.map((offer) => [offer.text, offer.cause]),
      [["Text left", cause]],
    );

    world.server.link("ed");
    Object.assign(world.server, { paused: false, deleted: false, maxLength: Infinity });
    const back = await world.open("ed");
    await world.pass(8000);
    deepEqual([world.server.text, back.text, back.state], ["Text", "Text", "Not saved"]);
    deepEqual(back.offered, ["Text left"]);
  });
}

test("a pause that one tab meets erases nothing of another that is still typing", async (t) => {
  const world = new World(t);
  const [reader, writer] = [await world.open("ed"), await world.open("ed")];
  writer.connection.retry = () => {};
  writer.connection.cut();
  writer.type(" before");
  await world.pass(100);
  world.server.pause();
  await world.pass();
  writer.type(" after");
  writer.close();
  await world.pass();
  deepEqual(reader.offered, ["Text before after"]);
});

test("a reload without the server shows the unsent text, and it is stored once", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => tab.type(" left".repeat(100)));
  ok(Object.keys(world.local).length < 200);
  const again = await world.open("ed");
  deepEqual([again.text, again.state], [`Text${" left".repeat(100)}`, "Offline"]);
  await world.mend();
  deepEqual([world.server.text, again.state], [again.text, "Saved"]);
  deepEqual(Object.keys(world.local).sort(), [
    "coedit:name",
    "coedit:signed:doc:ed",
    "coedit:visit:doc:ed",
  ]);
});

const LOSSES = {
  "history-replaced": (server) => server.replace("Older"),
  "not-found": (server) => server.changeAccess(() => Object.assign(server, { lost: true })),
  "unknown-link": (server) => server.changeAccess(() => server.links.delete("ed")),
};

for (const [cause, lose] of Object.entries(LOSSES)) {
  test(`saved text that the server lost stays on offer as ${cause}`, async (t) => {
    const world = new World(t);
    const tab = await world.open("ed");
    tab.type(" newer");
    await world.pass();
    lose(world.server);
    await world.pass();
    tab.close();
    const [offer, ...others] = (await world.open("ed")).queue.offered();
    deepEqual([offer.text, offer.kind, offer.cause, others], ["Text newer", "copy", cause, []]);
  });
}

test("saved text is not kept after a revocation, or if the new history has it", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.replace("Text");
  await world.pass();
  deepEqual([tab.state, tab.offered], ["Saved", []]);
  world.server.revoke("ed");
  await world.pass();
  deepEqual([tab.state, tab.offered, world.copies.size], ["Disconnected", [], 0]);
});

for (const broken of ["localWorks", "databasesWork"]) {
  test(`text outlasts its tab when ${broken} is false`, async (t) => {
    const world = Object.assign(new World(t), { [broken]: false });
    await world.leave("ed", typeLeft);
    await world.open();
    await world.mend();
    equal(world.server.text, "Text left");
  });
}

test("with no stored copy, what was typed is still offered", async (t) => {
  const world = Object.assign(new World(t), { databasesWork: false });
  await world.leave("ed", typeLeft);
  world.server.revoke("ed");
  const home = await world.open();
  await world.mend();
  deepEqual(home.offered, [" left"]);
});

test("nothing is erased while its offer cannot be stored", async (t) => {
  const world = new World(t);
  await world.leave("ed", typeLeft);
  Object.assign(world, { localWorks: false, databasesWork: false, online: true });
  world.server.replace("New");
  const tab = await world.open("ed");
  deepEqual([tab.text, tab.offered, tab.notice.cause], ["New", ["Text left"], "no-storage"]);
  tab.close();

  Object.assign(world, { localWorks: true, databasesWork: true });
  const later = await world.open("ed");
  await world.pass();
  deepEqual(later.offered, ["Text left"]);
  later.queue.offers.discard(later.queue.offered()[0]);
  later.close();
  equal((await world.open("ed")).state, "Saved");
});

test("text typed around a change of name is sent whole after a reload", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => {
    tab.type(" one".repeat(50));
    world.local["coedit:name"] = '"Bo"';
    tab.connection.rename("Bo");
    tab.type(" two");
  });
  world.online = true;
  const again = await world.open("ed");
  await world.pass();
  deepEqual([world.server.text, again.offered], [`Text${" one".repeat(50)} two`, []]);
});
