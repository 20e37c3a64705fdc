// A file is stored by the server, queued in the browser, or on offer with its cause.
import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { test } from "node:test";
import { sleep } from "../src/lib/signal";
import { World } from "./world";

const MEGABYTE = new Uint8Array(1_000_000);
const stored = ({ server }) =>
  [...server.files.values()].map(({ bytes }) => `${Buffer.from(bytes)}`);
const pathIn = (text) => text.split(" ").at(-1);

/** What an image with this path shows, as it changes. */
function watch(tab, path) {
  const seen = {};
  tab.files.watch(path, ({ file, cause }) => Object.assign(seen, { file, cause }));
  return seen;
}

test("the text names a file at once, and nothing says Saved until the server has it", async (t) => {
  const world = Object.assign(new World(t), { bytesPerSecond: 200_000 });
  const [tab, other] = [await world.open("ed"), await world.open("ed")];
  const adding = tab.attach("a.png", MEGABYTE);
  equal(tab.state, "Saving");
  await adding;
  await world.pass();
  match(world.server.text, /^Text attachments\/a-\w{12}\.png$/);
  deepEqual([tab.state, other.state, world.server.files.size], ["Saving", "Saving", 0]);
  await world.pass(4000);
  deepEqual([tab.state, other.state, world.spill.size], ["Saved", "Saved", 0]);
  deepEqual(
    [[...world.server.files.keys()], world.server.requests],
    [[pathIn(tab.text)], ["a.png"]],
  );
});

test("one of the open pages sends what a closed tab left, with that tab's link", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => tab.attach("a.png"));
  const owner = await world.open(world.server.link("boss", "owner"));
  await world.open();
  await world.mend();
  deepEqual([stored(world), world.server.requests, owner.state], [["a.png"], ["a.png"], "Saved"]);
  match(world.server.files.get(pathIn(owner.text)).from, /^id-ed\//);
});

test("the home page finishes the upload of a tab that crashed halfway", async (t) => {
  const world = Object.assign(new World(t), { bytesPerSecond: 200_000 });
  const tab = await world.open("ed");
  await tab.attach("a.png", MEGABYTE);
  await world.pass();
  tab.crash();
  const home = await world.open();
  await world.pass(12_000);
  deepEqual([world.server.files.size, home.queue.waiting()], [1, []]);
});

test("a slow upload is left to finish, while text and comments pass it", async (t) => {
  const world = Object.assign(new World(t), { bytesPerSecond: 5000 });
  const tab = await world.open("ed");
  await tab.attach("a.png", MEGABYTE);
  await world.pass();
  tab.type(" typed");
  tab.comment("Why?");
  await world.pass();
  deepEqual([pathIn(world.server.text), world.server.marks.length], ["typed", 1]);
  await world.pass(200_000);
  deepEqual([world.server.files.size, tab.states.slice(-2)], [1, ["Saving", "Saved"]]);
  ok(!tab.states.includes("Not saved"));
});

test("a silent upload is given up and sent again, as is one whose answer was lost", async (t) => {
  const world = Object.assign(new World(t), { bytesPerSecond: 0 });
  const tab = await world.open("ed");
  await tab.attach("a.png");
  await world.pass(16_000);
  equal(tab.state, "Not saved");
  world.bytesPerSecond = Infinity;
  world.onAnswer = (_answer, { method }) => method && Promise.reject(new TypeError("Lost"));
  await world.pass(3000);
  deepEqual([stored(world), tab.state], [["a.png"], "Not saved"]);
  world.onAnswer = undefined;
  await world.pass(6000);
  deepEqual([stored(world), tab.state, tab.offered], [["a.png"], "Saved", []]);
});

test("a link that takes all bytes at once and passes them on slowly gets more time", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.onAnswer = (answer, { method }) => method && sleep(40_000).then(() => answer);
  await tab.attach("a.png");
  await world.pass(100_000);
  equal(tab.state, "Saved");
});

const tooLargeForProxy = (url) =>
  url.pathname.endsWith("/attachments") && new Response("", { status: 413 });
const REFUSALS = [
  [/link was revoked/, (server) => server.revoke("ed")],
  [/Sharing was paused/, (server) => server.pause()],
  [/not allowed to edit/, (server) => server.link("ed", "commenter")],
  [/was deleted/, (server) => Object.assign(server, { deleted: true })],
  [
    /5 bytes, over this server's limit of 4 bytes/,
    (server) => Object.assign(server, { maxFileBytes: 4 }),
  ],
  [/disk is full/, (server) => Object.assign(server, { diskIsFull: true })],
  [/too large for a proxy/, (server) => Object.assign(server, { proxy: tooLargeForProxy })],
];

for (const [cause, change] of REFUSALS) {
  test(`a refused file stays on offer, also in a later page: ${cause.source}`, async (t) => {
    const world = new World(t);
    await world.leave("ed", (tab) => tab.attach("a.png"));
    change(world.server);
    const first = await world.open();
    await world.mend();
    first.close();
    const { queue } = await world.open();
    const { why, file } = queue.offered().find(({ kind }) => kind === "file");
    match(why, cause);
    deepEqual([await file.text(), stored(world), queue.uploads.waiting], ["a.png", [], []]);
  });
}

test("a file's refusal reaches the other open tab", async (t) => {
  const world = new World(t);
  const tabs = [await world.open("ed"), await world.open("ed")];
  world.server.diskIsFull = true;
  await tabs[0].attach("a.png");
  await world.pass();
  for (const tab of tabs) deepEqual([tab.state, tab.offered], ["Not saved", ["a.png"]]);
});

test("a file on offer is sent again only when the person says so", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.diskIsFull = true;
  await tab.attach("a.png");
  await world.pass();
  world.server.diskIsFull = false;
  await world.pass(10_000);
  deepEqual([tab.state, tab.offered, stored(world)], ["Not saved", ["a.png"], []]);
  tab.queue.uploads.tryAgain(tab.queue.offered()[0].key);
  await world.pass();
  deepEqual([tab.state, tab.offered, stored(world)], ["Saved", [], ["a.png"]]);
});

test("files on offer come after the text, which many of them would push out of sight", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.diskIsFull = true;
  await tab.attach("a.png");
  await world.pass();
  await tab.queue.offers.setAside({ slug: tab.queue.offered()[0].slug, kind: "edits", text: "x" });
  deepEqual(tab.offered, ["x", "a.png"]);
});

test("a revoked link's file can be sent again from a page with a new link", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => tab.attach("a.png"));
  world.server.revoke("ed");
  const { queue } = await world.open(world.server.link("new"));
  await world.mend();
  equal(world.server.files.size, 0);
  queue.uploads.tryAgain(queue.uploads.offered[0].key);
  await world.pass();
  match([...world.server.files.values()][0].from, /^id-new\//);
  deepEqual(queue.uploads.offered, []);
});

test("a file whose place has gone is on offer, and is not sent", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  const nowhere = { mentions: () => false, write: () => false };
  await tab.attacher.add([new File(["a"], "a.png")], nowhere, new AbortController().signal);
  await world.pass();
  deepEqual([tab.offered, stored(world)], [["a.png"], []]);
});

test("Cancel stops a file that is being read, and from any tab one that is going out", async (t) => {
  const world = Object.assign(new World(t), { bytesPerSecond: 200_000 });
  const [tab, other] = [await world.open("ed"), await world.open("ed")];
  await rejects(tab.attach("a.png", MEGABYTE, AbortSignal.abort()));
  deepEqual([tab.text, tab.state], ["Text", "Saved"]);
  await tab.attach("b.png", MEGABYTE);
  await world.pass();
  other.attacher.cancel(other.attacher.waiting[0]);
  await world.pass(10_000);
  deepEqual([world.server.requests, tab.state, world.spill.size], [[], "Saved", 0]);
});

test("with no storage the page says to stay, and still sends the file", async (t) => {
  const world = Object.assign(new World(t), { databasesWork: false });
  const tab = await world.open("ed");
  world.cut();
  await tab.attach("a.png");
  await world.pass();
  equal(tab.notice.cause, "no-storage");
  await world.mend();
  deepEqual([stored(world), tab.state, tab.notice], [["a.png"], "Saved", undefined]);
});

test("an image shows from the queue, and is not fetched again once it is stored", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.cut();
  await tab.attach("a.png");
  const seen = watch(tab, pathIn(tab.text));
  await world.pass();
  const { file } = seen;
  equal(await file.text(), "a.png");
  await world.mend();
  deepEqual([stored(world), seen.file === file], [["a.png"], true]);
});

test("an image that was refused stops showing, and a missing one shows when it comes", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.cut();
  await tab.attach("a.png");
  const path = pathIn(tab.text);
  const seen = watch(tab, path);
  world.server.diskIsFull = true;
  await world.mend();
  match(seen.cause, /server does not have this file/);
  world.server.files.set(path, { bytes: "first", hash: "1" });
  await world.pass(10_000);
  equal(await seen.file.text(), "first");
  // It changed while the socket was down.
  world.cut();
  world.server.files.set(path, { bytes: "second", hash: "2" });
  await world.mend();
  equal(await seen.file.text(), "second");
});
