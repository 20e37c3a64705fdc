// Comments, suggestions, titles and drafts are stored once, or on offer.
import { deepEqual, equal, match, ok } from "node:assert/strict";
import { test } from "node:test";
import { World } from "./world";

const said = ({ server }) => server.marks.map(({ says }) => says);
const lose = (_answer, { method }) => (method ? Promise.reject(new TypeError("Lost")) : undefined);

test("of three open pages, one sends what a closed tab left, with that tab's link", async (t) => {
  const world = new World(t);
  const owner = await world.open(world.server.link("boss", "owner"));
  for (const token of [undefined, "ed"]) await world.open(token);
  await world.leave("ed", (tab) => {
    tab.comment("Why?");
    tab.outbox.retitle("Plan");
  });
  await world.mend();
  const { marks, title, requests } = world.server;
  deepEqual([said(world), marks[0].link, title, requests.length], [["Why?"], "id-ed", "Plan", 2]);
  equal(owner.state, "Saved");
});

test("a revoked link's comment is offered, though an owner's page is open", async (t) => {
  const world = new World(t);
  const owner = await world.open(world.server.link("boss", "owner"));
  await world.leave("ed", (tab) => tab.comment("Why?"));
  world.server.revoke("ed");
  await world.mend();
  deepEqual([said(world), owner.offered, owner.state], [[], ["Why?"], "Not saved"]);
  match(owner.queue.offered()[0].why, /link no longer opens/);
});

test("a comment waits for the text that it may rest on", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => {
    tab.type(" new");
    tab.comment("On the new word");
  });
  const texts = [];
  world.onAnswer = (_answer, { method }) => void (method && texts.push(world.server.text));
  await world.open();
  await world.mend();
  deepEqual(texts, ["Text new"]);
});

test("another page finishes a suggestion whose answer was lost", async (t) => {
  const world = Object.assign(new World(t), { onAnswer: lose });
  const tab = await world.open("ed");
  tab.suggest("add", "ab");
  await world.pass(1000);
  tab.suggest("modify", "abc");
  tab.close();
  deepEqual(said(world), ["ab"]);
  world.onAnswer = undefined;
  const other = await world.open("ed");
  await world.pass();
  deepEqual([said(world), other.state], [["abc"], "Saved"]);
});

test("a tab hears which id another tab got for a mark", async (t) => {
  const world = new World(t);
  const [one, two] = [await world.open("ed"), await world.open("ed")];
  const heard = [];
  two.outbox.delivered.on(({ entry, markId }) => heard.push([entry.markId, markId]));
  one.suggest("add", "ab");
  await world.pass();
  deepEqual(heard, [["local:1", "m0"]]);
  deepEqual(two.states.slice(-2), ["Saving", "Saved"]);
});

test("what may have landed is offered once the server has forgotten its key", async (t) => {
  const world = Object.assign(new World(t), { onAnswer: lose });
  const tab = await world.open("ed");
  tab.comment("Why?");
  await world.pass(500);
  tab.close();
  world.onAnswer = undefined;
  world.timers.setTime(Date.now() + 24 * 3600_000);
  const home = await world.open();
  await world.pass(1500);
  deepEqual([world.server.requests.length, home.offered], [1, ["Why?"]]);
});

test("a new history sets a comment aside, but not a title", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.cut();
  tab.comment("Why?");
  for (const title of ["P", "Pl", "Plan"]) tab.outbox.retitle(title);
  world.server.replace("Text");
  await world.mend();
  deepEqual([tab.offered, world.server.requests.map(({ title }) => title)], [["Why?"], ["Plan"]]);
});

test("a silent request does not hold the queue", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.onAnswer = (_answer, { signal }) => {
    world.onAnswer = undefined;
    return new Promise((_resolve, reject) => signal.addEventListener("abort", reject));
  };
  tab.comment("One");
  tab.comment("Two");
  await world.pass(20_000);
  deepEqual([said(world), tab.state], [["One", "Two"], "Saved"]);
});

test("an answer may take minutes while its bytes keep coming", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.onAnswer = async (answer, { signal }) => {
    const bytes = [...new Uint8Array(await answer.arrayBuffer())];
    const pull = async (stream) => {
      await new Promise((resolve) => setTimeout(resolve, 5000));
      signal.throwIfAborted();
      if (bytes.length > 0) stream.enqueue(Uint8Array.of(bytes.shift()));
      else stream.close();
    };
    return new Response(new ReadableStream({ pull }));
  };
  tab.comment("Slow");
  await world.pass(100_000);
  equal(tab.state, "Saving");
  await world.pass(100_000);
  deepEqual([world.server.requests.length, tab.state], [1, "Saved"]);
});

const PAGE = { headers: { "Content-Type": "text/html" } };
const PROXIES = {
  "a page": () => new Response("<html>", PAGE),
  "a 401": () => new Response("<html>", { ...PAGE, status: 401 }),
  "its own JSON": () => Response.json({ login: true }),
};

for (const [name, proxy] of Object.entries(PROXIES)) {
  test(`a proxy that answers with ${name} means signing in, and the comment goes after`, async (t) => {
    const world = new World(t);
    const tab = await world.open("ed");
    world.server.proxy = proxy;
    tab.comment("Why?");
    await world.pass();
    deepEqual([tab.notice.cause, tab.state, tab.offered], ["sign-in", "Not saved", []]);
    world.server.proxy = undefined;
    await world.pass(3000);
    deepEqual([said(world), tab.notice, tab.state], [["Why?"], undefined, "Saved"]);
  });
}

test("a socket that a sign-in page turns away is not called offline", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  world.server.proxy = PROXIES["a page"];
  world.server.drop("");
  await world.pass();
  equal(tab.notice.cause, "sign-in");
});

test("a fault of the server's own is not tried again, but a gateway's is", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  const answers = [
    Response.json({ code: "INTERNAL", error: "A fault." }, { status: 500 }),
    new Response("Bad gateway", { status: 502 }),
  ];
  world.server.proxy = () => answers.shift();
  tab.comment("One");
  tab.comment("Two");
  await world.pass(5000);
  deepEqual([tab.offered, said(world)], [["One"], ["Two"]]);
});

test("two tabs' drafts both outlast them: one in its box, the other on offer", async (t) => {
  const world = new World(t);
  const tabs = [await world.open("ed"), await world.open("ed")];
  for (const [n, tab] of tabs.entries()) tab.connection.drafts.keep("m1", { text: `Half ${n}` });
  await world.pass(10_000);
  ok(tabs.every((tab) => tab.state === "Saved"));
  for (const tab of tabs) tab.close();
  const later = await world.open("ed");
  deepEqual([later.connection.drafts.get("m1").text, later.offered], ["Half 0", ["Half 1"]]);
});

test("a draft is offered when its link can no longer post it", async (t) => {
  const world = new World(t);
  await world.leave("ed", (tab) => tab.connection.drafts.keep("m1", { text: "Half" }));
  world.server.revoke("ed");
  await world.mend();
  deepEqual((await world.open("ed")).offered, ["Half"]);
});

test("a crashed tab's draft is offered soon, and a hidden tab is given minutes", async (t) => {
  const world = new World(t);
  const [home, seen, hidden] = [await world.open(), await world.open("ed"), await world.open("ed")];
  hidden.hidden = true;
  seen.connection.drafts.keep("m1", { text: "Seen" });
  hidden.connection.drafts.keep("m1", { text: "Hidden" });
  await world.pass();
  for (const tab of [seen, hidden]) tab.crash();
  await world.pass(70_000);
  deepEqual(home.offered, ["Seen"]);
  await world.pass(90_000);
  deepEqual(home.offered, ["Seen", "Hidden"]);
});

test("a sleep of the whole machine does not make an open tab's draft a left one", async (t) => {
  const world = new World(t);
  const [seen, hidden] = [await world.open("ed"), await world.open("ed")];
  hidden.hidden = true;
  hidden.connection.drafts.keep("m1", { text: "Half" });
  await world.pass();
  // Until its next timer, a minute after waking, it says no more than one that has crashed.
  hidden.crash();
  world.timers.setTime(Date.now() + 600_000);
  deepEqual(seen.offered, []);
  await world.pass(60_000);
  deepEqual([seen.offered, seen.state], [[], "Saved"]);
  await world.pass(100_000);
  deepEqual(seen.offered, ["Half"]);
});

test("a hidden tab that runs on for a moment as it closes still hands over its draft", async (t) => {
  const world = new World(t);
  const tab = await world.open("ed");
  tab.hidden = true;
  tab.connection.drafts.keep("m1", { text: "Half" });
  tab.queue.tabs.leave();
  await world.pass(1000);
  tab.crash();
  equal((await world.open("ed")).connection.drafts.get("m1")?.text, "Half");
});

test("a new page soon finds which hidden tabs were killed, and which are only slow", async (t) => {
  const world = new World(t);
  const [killed, slow] = [await world.open("ed"), await world.open("ed")];
  for (const [text, tab] of Object.entries({ killed, slow })) {
    tab.hidden = true;
    tab.connection.drafts.keep("m1", { text });
  }
  await world.pass();
  killed.crash();
  slow.queue.tabs.tick = () => {};
  await world.pass(10_000);
  const fresh = await world.open("ed");
  await world.pass(6000);
  deepEqual(fresh.offered, ["killed"]);
});

for (const type of ["add", "modify"]) {
  test(`a suggestion that one tab sends as another types on (${type}) is stored once`, async (t) => {
    const world = new World(t);
    const [one, two] = [await world.open("ed"), await world.open("ed")];
    world.onAnswer = (_answer, { method }) => {
      if (!method) return;
      world.onAnswer = undefined;
      two.suggest(type, "abc");
    };
    one.suggest("add", "ab");
    await world.pass(4000);
    deepEqual([said(world), two.offered, two.state], [["abc"], [], "Saved"]);
  });
}
