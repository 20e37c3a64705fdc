// An account's unsent work is its own: it is never shown to the next person, nor sent as theirs.
import { deepEqual, equal, match } from "node:assert/strict";
import { test } from "node:test";
import { World } from "./world";

async function writeEverything(tab) {
  tab.type(" mine");
  tab.comment("Why?");
  tab.connection.drafts.keep("local:composing", { text: "Half" });
  await tab.attach("plan.pdf");
}

test("what a closed tab left waits for its own account, unseen by any other page", async (t) => {
  const world = new World(t);
  const { server } = world;
  await world.leave(server.signIn("ann"), writeEverything);
  const bob = server.signIn("bob");
  await world.mend();
  for (const token of [bob, "ed", undefined]) {
    const other = await world.open(token);
    await world.pass(8000);
    deepEqual([other.offered, other.queue.waiting()], [[], []]);
    if (token) equal(other.text, "Text");
    equal(other.connection?.drafts.all().size ?? 0, 0);
    other.close();
  }
  deepEqual([server.text, server.requests], ["Text", []]);

  const ann = await world.open(server.signIn("ann"));
  await world.pass(8000);
  match(server.text, /^Text mine attachments/);
  deepEqual([server.marks.map(({ link }) => link), server.files.size], [["id-@ann"], 1]);
  equal(ann.connection.drafts.get("local:composing").text, "Half");
});

test("an open page sends nothing under the next person's cookie", async (t) => {
  const world = new World(t);
  const { server } = world;
  const ann = await world.open(server.signIn("ann"));
  world.cut();
  await writeEverything(ann);
  const bob = await world.open(server.signIn("bob"));
  await world.mend();
  deepEqual([server.text, server.marks, server.files.size], ["Text", [], 0]);
  deepEqual([ann.notice.title, ann.offered.length], ["You are signed out.", 3]);
  deepEqual([bob.offered, bob.state], [[], "Saved"]);
});

test("two accounts that lose the same text each keep their offer", async (t) => {
  const world = new World(t);
  const { server } = world;
  for (const id of ["ann", "bob"]) {
    const tab = await world.open(server.signIn(id));
    world.cut();
    tab.type("!");
    server.revoke(`@${id}`);
    await world.mend();
    deepEqual([tab.notice.title, tab.offered], ["You are no longer a member.", ["Text!"]]);
    if (id === "bob") tab.queue.offers.discard(tab.queue.offered()[0]);
    tab.close();
  }
  const again = await world.open(server.signIn("ann"));
  deepEqual([again.offered, again.queue.offered()[0].cause], [["Text!"], "member-removed"]);
});

test("a page that was signed out comes back when its account signs in again", async (t) => {
  const world = new World(t);
  const tab = await world.open(world.server.signIn("ann"));
  world.server.signIn("bob");
  await world.pass();
  equal(tab.state, "Disconnected");
  world.server.signIn("ann");
  await world.pass(5000);
  deepEqual([tab.state, tab.notice], ["Saved", undefined]);
});
