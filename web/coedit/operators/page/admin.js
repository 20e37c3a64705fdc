// Values from the server only ever become text nodes.

const REFRESH_MS = 1500;
const TOKEN_KEY = "coedit:operator";
// A slug is whole once something follows it, or once it has all its twelve letters.
const ADDRESS = /\/(?:d|documents)\/([a-z0-9]+(?=[?/#\s])|[a-z0-9]{12,})/;
const TONES = {
  refusal: "bad",
  dropped: "bad",
  eviction: "notable",
  bump: "routine",
  refused: "bad",
  failed: "bad",
  PAUSED: "notable",
  REVOKED: "notable",
};
const ACTIONS = {
  "sessions/reset": [
    "End every session? Links stay good, and editors reconnect with their unsaved edits.",
    "Every session has ended.",
  ],
  pause: ["Pause this document? Nobody can write until it is resumed.", "It is paused."],
  resume: ["Resume this document? Its links will work again.", "It is open again."],
  "owner-link": [
    "Make another owner link? Whoever has it controls the document. This is audited.",
    "Copy the link now: it is shown only once. If an old one was lost, revoke it under Links.",
  ],
  delete: [
    "Delete this document? Its text, comments and versions are erased for good.",
    "It is deleted.",
  ],
  revoke: ["Revoke this link for good? Whoever uses it is put out.", "The link is revoked."],
};

const $ = (id) => document.getElementById(id);
const openSlug = () => location.hash.slice(1);
const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter((child) => child !== null && child !== undefined));
  return made;
}

const code = (text) => text && element("code", {}, text);
const badge = (text, tone) => element("span", { class: `badge ${tone ?? ""}` }, text);
const documentLink = (slug, title) =>
  slug && element("a", { href: `#${slug}` }, title ? element("bdi", {}, title) : code(slug));

function time(iso) {
  const date = new Date(iso);
  const today = date.toDateString() === new Date().toDateString();
  const text = today ? date.toLocaleTimeString() : date.toLocaleString();
  return element("time", { datetime: iso, title: iso }, text);
}

/** People know a named link by its own name, whatever its caller claims. */
function who({ actor, linkName }) {
  const same = !linkName || [linkName, `ai:${linkName}`].includes(actor);
  return same ? actor : `${linkName} (as ${actor})`;
}

function details({ timestamp, event, level, slug, kind, replica, actor, linkName, ...rest }) {
  return Object.entries(rest)
    .filter(([, value]) => value !== null)
    .map(([name, value]) =>
      element("span", { class: "detail" }, element("span", { class: "muted" }, `${name} `), value),
    );
}

function size(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function revokeButton({ id, name, role, revoked }) {
  const subject = `${name ?? "Unnamed"}, ${role}, ${id}`;
  const attributes = { "data-action": "revoke", "data-link": id, "data-subject": subject };
  return revoked ? null : element("button", attributes, "Revoke");
}

function lease(room) {
  if (room.damage) return [badge("damaged", "bad"), ` ${room.damage}`];
  const holder = room.holder ? `held by ${room.holder}` : "free";
  return room.blocked ? [badge("blocked", "bad"), ` ${holder}`] : holder;
}

function queue({ queued, queue }) {
  const first = queue.map((write) => `${write.action} (${write.waitedMs} ms)`).join(", ");
  return queued ? `${queued}: ${first}${queued > queue.length ? ", …" : ""}` : "empty";
}

/** Rows that did not change keep their nodes, and so the reader's selection and focus. */
function showTable(id, rows, empty, columns) {
  const section = $(id);
  section.hidden = !rows;
  if (!rows) return;
  const shown = Object.entries(columns).filter(([, cell]) => cell);
  const head = element("tr", {}, shown.map(([name]) => element("th", {}, name)));
  const body = rows.map((row) =>
    element("tr", {}, shown.map(([name, cell]) => element("td", { "data-label": name }, cell(row)))),
  );
  const frame =
    section.querySelector(".frame") ??
    section.appendChild(element("div", { class: "frame", tabindex: 0 }));
  if (!rows.length) return frame.replaceChildren(element("p", { class: "muted" }, empty));
  if (!frame.querySelector("thead tr")?.isEqualNode(head)) {
    frame.replaceChildren(element("table", {}, element("thead", {}, head), element("tbody", {})));
  }
  const current = frame.querySelector("tbody");
  const wanted = new Set(body.map((row) => row.outerHTML));
  for (const row of [...current.rows]) if (!wanted.has(row.outerHTML)) row.remove();
  body.forEach((row, index) => {
    const there = current.rows[index] ?? null;
    if (!there?.isEqualNode(row)) current.insertBefore(row, there);
  });
  while (current.rows.length > body.length) current.deleteRow(-1);
}

function setText(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function showDocument(slug, { documents, storeFault }) {
  $("document").hidden = !slug;
  const found = documents?.[0];
  setText("title", found ? found.title || "Untitled" : storeFault ? slug : "No such document");
  const { shareState: state, accessEpoch, revision, run } = found ?? {};
  const facts = [state?.toLowerCase(), `epoch ${accessEpoch}`, `revision ${revision}`, `run ${run}`];
  setText("facts", [slug, ...(found ? facts : [])].join(" · "));
  $("actions").hidden = !found || state === "DELETED";
  document.querySelector("[data-action=pause]").hidden = state !== "ACTIVE";
  document.querySelector("[data-action=resume]").hidden = state === "ACTIVE";
}

function show(slug, data) {
  const { replicas, silentReplicas, storeFault } = data;
  const sum = (name) => replicas.reduce((total, replica) => total + replica[name], 0);
  const rooms = replicas.flatMap(({ name, rooms }) => rooms.map((r) => ({ ...r, replica: name })));
  const connections = rooms.flatMap((room) => room.connections.map((c) => ({ ...c, room })));
  const Replica = replicas.length > 1 && ((row) => code((row.room ?? row).replica));
  const titles = new Map([...rooms, ...(data.documents ?? [])].map((d) => [d.slug, d.title]));
  const writeFault = replicas.find((replica) => replica.writeFault)?.writeFault;
  const filtered = $("find").value.trim() !== "";

  const totals = [
    replicas.length > 1 && count(replicas.length, "replica"),
    data.documentCount !== undefined && count(data.documentCount, "document"),
    count(sum("roomCount"), "room"),
    count(sum("connectionCount"), "connection"),
  ];
  setText("totals", totals.filter(Boolean).join(" · "));
  showTrouble(
    storeFault && `The store is unavailable (${storeFault}). Only this server's memory is shown.`,
    writeFault && `The store refuses writes (${writeFault}). Documents can still be read.`,
    // Deleting mends neither a failing disk nor a full PostgreSQL.
    /^SQLite.*full/.test(writeFault) &&
      "Free some space, or delete a document: the largest are listed first.",
    silentReplicas && `No answer from ${count(silentReplicas, "replica")}.`,
    ...replicas.map(
      ({ name, outOfFiles }) =>
        outOfFiles && `${name} is at its limit on open files, and refuses new connections.`,
    ),
    ...replicas.map((replica) => replica.draining && `${replica.name} is stopping.`),
  );
  showDocument(slug, data);

  const quiet = "No bump, eviction or refusal since the server started.";
  showTable("timeline", data.timeline, filtered || $("kind").value ? "Nothing matches." : quiet, {
    Time: (line) => time(line.timestamp),
    Event: (line) => badge(line.event, line.level === "error" ? "bad" : TONES[line.kind]),
    Document: !slug && ((line) => documentLink(line.slug, titles.get(line.slug))),
    Who: who,
    Details: details,
    Replica,
  });
  showTable("links", data.links, "Nothing matches.", {
    Name: (link) => link.name,
    Role: (link) => (link.revoked ? badge("revoked", "bad") : link.role),
    Kind: (link) => link.kind,
    Link: (link) => code(link.id),
    Made: (link) => time(link.createdAt),
    Action: data.documents?.[0]?.shareState !== "DELETED" && revokeButton,
  });
  showTable("rooms", rooms, "Not in memory: nobody has used it lately.", {
    Document: !slug && ((room) => documentLink(room.slug, room.title)),
    Connections: (room) => room.connectionCount,
    Epoch: (room) => room.accessEpoch,
    Revision: (room) => room.revision,
    Lease: lease,
    Queue: queue,
    Replica,
  });
  showTable("connections", slug && connections, "Nobody is connected.", {
    Who: (c) => c.actor,
    Link: (c) => code(c.link),
    Epoch: ({ accessEpoch: epoch }) =>
      epoch < data.documents?.[0]?.accessEpoch ? badge(`${epoch}, stale`, "bad") : epoch,
    May: (c) => (c.mayWrite ? "write" : "read"),
    Unstored: (c) => c.unstoredUpdates,
    Protocol: (c) => c.protocol,
    Since: (c) => time(c.openedAt),
    Replica,
  });
  showTable("audit", data.audit, "Nothing matches.", {
    Time: (row) => time(row.at),
    Document: !slug && ((row) => documentLink(row.slug, titles.get(row.slug))),
    Who: who,
    Action: (row) => row.action,
    Outcome: (row) => [badge(row.outcome, TONES[row.outcome]), " ", code(row.code)],
    "Cause or target": (row) => row.target,
    Epoch: (row) => row.accessEpoch,
    Link: (row) => code(row.link),
  });
  $("audit").querySelector("h2").textContent = slug ? "Audit trail" : "Refusals on record";
  showTable("documents", !slug && data.documents, filtered ? "Nothing matches." : "None yet.", {
    Title: (row) => documentLink(row.slug, row.title || "Untitled"),
    Slug: (row) => code(row.slug),
    State: (row) => badge(row.shareState.toLowerCase(), TONES[row.shareState]),
    Epoch: (row) => row.accessEpoch,
    Revision: (row) => row.revision,
    Size: data.documents?.[0]?.bytes !== undefined && ((row) => size(row.bytes)),
    Changed: (row) => time(row.updatedAt),
  });
}

function showTrouble(...troubles) {
  setText("trouble", troubles.filter(Boolean).join(" "));
  $("trouble").hidden = !$("trouble").textContent;
}

async function call(method, path) {
  // In a header, a token outside Latin-1 would make `fetch` throw.
  const token = sessionStorage.getItem(TOKEN_KEY).replace(/[^ -ÿ]/g, "?");
  const options = { method, headers: { Authorization: `Bearer ${token}` } };
  try {
    const signal = AbortSignal.timeout(30_000);
    return await (await fetch(`admin/${path}`, { ...options, signal })).json();
  } catch {
    return { error: "The server did not answer." };
  }
}

let latest = 0;
let timer;

async function refresh() {
  const turn = ++latest;
  clearTimeout(timer);
  const signedIn = sessionStorage.getItem(TOKEN_KEY) !== null;
  $("sign-in").hidden = signedIn;
  $("sign-out").hidden = !signedIn;
  if (!signedIn) {
    $("panels").hidden = true;
    setText("totals", "");
    return $("token").focus();
  }
  const slug = openSlug();
  const given = Object.entries({ slug, find: $("find").value, kind: $("kind").value });
  const data = await call("GET", `overview?${new URLSearchParams(given.filter(([, v]) => v))}`);
  if (turn !== latest) return;
  if (data.code === "UNAUTHORIZED") return signOut("That is not this server's operator token.");
  if (data.success) {
    $("panels").hidden = false;
    show(slug, data);
  } else {
    showTrouble(data.error, "What is shown may be out of date.");
  }
  if ($("live").checked && !document.hidden) timer = setTimeout(refresh, REFRESH_MS);
}

function signOut(why) {
  sessionStorage.removeItem(TOKEN_KEY);
  showTrouble(why);
  showOutcome("");
  refresh();
}

function showOutcome(text, link = "") {
  setText("outcome", text);
  $("owner-link").value = link;
  $("owner-link").hidden = !link;
  if (link) $("owner-link").select();
}

function confirmAction(button) {
  const slug = encodeURIComponent(openSlug());
  const { action, link, subject } = button.dataset;
  const [question, done] = ACTIONS[action];
  const path = link ? `links/${encodeURIComponent(link)}/${action}` : action;
  setText("subject", subject ?? $("title").textContent);
  setText("question", question);
  setText("proceed", button.textContent);
  $("confirm").returnValue = "";
  $("confirm").showModal();
  $("confirm").onclose = async () => {
    if (!$("confirm").returnValue) return;
    const reply = await call("POST", `documents/${slug}/${path}`);
    // A new owner link is shown only once, so it stays while the lost one is being revoked.
    const kept = link ? $("owner-link").value : "";
    showOutcome(reply.success ? done : reply.error, reply.webShareUrl ?? kept);
    $("outcome").scrollIntoView({ block: "nearest" });
    refresh();
  };
}

$("panels").onclick = ({ target }) => {
  if (target.dataset.action) confirmAction(target);
};
$("sign-out").onclick = () => signOut();
$("sign-in").onsubmit = (event) => {
  event.preventDefault();
  sessionStorage.setItem(TOKEN_KEY, $("token").value.trim());
  $("token").value = "";
  refresh();
};
$("find").oninput = () => {
  // Only the slug of a pasted share link is used, so that its token goes nowhere.
  const slug = $("find").value.match(ADDRESS)?.[1];
  if (slug) {
    $("find").value = "";
    location.hash = slug;
  }
  clearTimeout(timer);
  timer = setTimeout(refresh, 150);
};
$("kind").onchange = $("live").onchange = refresh;
document.onvisibilitychange = () => $("live").checked && refresh();
window.onhashchange = () => {
  // A title that found this document would match nothing in its timeline.
  if ($("documents").querySelector(`a[href="#${CSS.escape(openSlug())}"]`)) $("find").value = "";
  $("actions").hidden = true;
  showOutcome("");
  scrollTo(0, 0);
  refresh();
};

const givenToken = new URLSearchParams(location.search).get("token");
if (givenToken) {
  sessionStorage.setItem(TOKEN_KEY, givenToken);
  history.replaceState(null, "", location.pathname + location.hash);
}
refresh();
