// The page at /: make a document or a space, or go back to one.

import { render } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { Bar } from "../account/bar";
import { SearchAll, Shelves } from "../account/library";
import { NoticeList, useInbox } from "../account/notices";
import { LeftWork } from "../banners/left";
import { accountsAreOn, endAtNextSignIn, type Me, whoIsSignedIn } from "../lib/account";
import { documentUrl, messageOf, Refusal, type Role, readJson, request } from "../lib/api";
import { type Dropped, droppedIn, whyNotText } from "../lib/dropped";
import { when } from "../lib/format";
import { roleName } from "../lib/roles";
import { type Library, ServerApi } from "../lib/server";
import { forgetSpace, recentSpaces, spaceUrl } from "../lib/spaces";
import { loadInTab, saveInTab } from "../lib/storage";
import { applyTheme } from "../lib/theme";
import { forgetDocument, recentVisits, UNTITLED } from "../lib/visits";
import { mendCrossings } from "../queue/crossing";
import type { Queue } from "../queue/queue";
import { startQueue } from "../queue/start";
import { SpaceIcon } from "../space/icons";
import type { Attempt } from "../ui/action";
import { Button, IconButton } from "../ui/button";
import { ask } from "../ui/dialog";
import { ActionButton, Unread } from "../ui/form";
import { useListener, useWindowEvent } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { raiseNotices } from "../ui/notice";
import { Report, useAction, useRead } from "../ui/requests";

const root = new URL(".", location.href.replace(/\/?([?#].*)?$/, "/"));
/** Set once it is known that someone is signed in. */
let server: ServerApi | undefined;

/** The key can make documents for anyone, so it is kept only for as long as the tab. */
const API_KEY = "api-key";

/** A request that makes a document or a space. */
interface Making {
  noun: "document" | "space";
  url: URL;
  body: File | object;
}

function documentFrom(file?: File): Making {
  const url = new URL("documents", root);
  if (file) url.searchParams.set("title", file.name.replace(/\.(md|markdown|txt)$/i, ""));
  return { noun: "document", url, body: file ?? { markdown: "" } };
}

async function post(
  attempt: Attempt,
  { noun, url, body }: Making,
  key: string | undefined,
): Promise<void> {
  const file = body instanceof File ? body : undefined;
  const send = async (idempotencyKey: string) => {
    const headers = {
      "Content-Type": file ? "text/markdown" : "application/json",
      "Idempotency-Key": idempotencyKey,
      ...(key ? { Authorization: `Bearer ${key}` } : server?.authorization),
    };
    const reply = await request(url, {
      method: "POST",
      headers,
      body: file ?? JSON.stringify(body),
    });
    const made = await readJson<{ slug: string; spaceId: string; ownerSecret: string }>(reply);
    // An account owns what it makes, and needs no link.
    const token = server?.token ?? made.ownerSecret;
    return noun === "space"
      ? spaceUrl(root, made.spaceId, token)
      : documentUrl(root, made.slug, token);
  };
  const identity = JSON.stringify(file ? [file.name, file.size, file.lastModified] : body);
  const address = await attempt.write(identity, send, (made) => (
    <>
      The {noun} was created. <a href={made}>Open it</a>
    </>
  ));
  if (key) saveInTab(API_KEY, key);
  if (attempt.signal.aborted) return;
  location.assign(address);
  // This page takes clicks until the next one has loaded, so it goes on waiting.
  await new Promise((resolve) => {
    attempt.signal.addEventListener("abort", () => resolve(stop()));
    addEventListener("pagehide", resolve, { once: true });
  });
}

function askForKey(making: Making): void {
  ask({
    title: "API key",
    text: `This server needs its API key to make a ${making.noun}. Whoever runs it can give you the key.`,
    confirm: `Create ${making.noun}`,
    doing: `Creating the ${making.noun}`,
    input: { label: "API key", secret: true },
    action: (key, attempt) => {
      if (!/^[ -~]+$/.test(key.trim()))
        throw new Error("An API key is plain letters, digits and signs.");
      return post(attempt, making, key.trim());
    },
  });
}

async function make(attempt: Attempt, making: Making): Promise<void> {
  try {
    await post(attempt, making, server ? undefined : loadInTab(API_KEY));
  } catch (error) {
    if (attempt.signal.aborted) throw error;
    if (!server && error instanceof Refusal && error.status === 401) return askForKey(making);
    const name = making.body instanceof File ? making.body.name : `The ${making.noun}`;
    throw new Error(`${name} could not be added. ${messageOf(error)}`);
  }
}

const creating = (file?: File) => ({
  doing: "Creating the document",
  work: (attempt: Attempt) => make(attempt, documentFrom(file)),
});

function askForSpace(): void {
  ask({
    title: "New space",
    text: "A space holds a tree of documents and files, with links between them and one search.",
    confirm: "Create space",
    doing: "Creating the space",
    input: { label: "Name" },
    action: (name, attempt) => {
      if (!name.trim()) throw new Error("Give the space a name.");
      const url = new URL("spaces", root);
      return make(attempt, { noun: "space", url, body: { name: name.trim() } });
    },
  });
}

function DropZone() {
  const blank = useAction();
  const fromFile = useAction(blank);
  const picker = useRef<HTMLInputElement>(null);
  const [dropping, setDropping] = useState(false);
  const report = useContext(Report);
  const open = async ([first, ...others]: Dropped[]) => {
    if (!first) return;
    if (others.length > 0) {
      return report(`Drop one file at a time. None of these ${others.length + 1} was added.`);
    }
    const reason = await whyNotText(first);
    if (reason) report(`${first.file.name} could not be added. ${reason}`);
    else await fromFile.run(creating(first.file));
  };
  useWindowEvent("dragover", (event) => {
    event.preventDefault();
    setDropping(true);
  });
  useWindowEvent("dragleave", () => setDropping(false));
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    setDropping(false);
    void open(droppedIn(event.dataTransfer));
  });
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    void open([...(currentTarget.files ?? [])].map((file) => ({ file, isFolder: false })));
    currentTarget.value = "";
  };
  return (
    <div class={dropping ? "drop-zone is-dropping" : "drop-zone"}>
      <div class="row">
        <Button kind="primary" busy={blank.busy} onClick={() => blank.run(creating())}>
          New document
        </Button>
        <Button busy={fromFile.busy} onClick={() => picker.current?.click()}>
          Open a file
        </Button>
        <Button onClick={askForSpace}>New space</Button>
      </div>
      <p class="hint">or drop a markdown file anywhere on this page</p>
      <input
        ref={picker}
        type="file"
        hidden
        accept=".md,.markdown,.txt,text/markdown,text/plain"
        onChange={picked}
      />
    </div>
  );
}

interface VisitRowProps {
  noun: "document" | "space";
  name: string;
  address: string;
  visit: { role: Role; openedAt: number };
  forget: () => void;
  /** Makes the account an owner. The link is then forgotten, or it would outlast a sign-out. */
  claim?: (attempt: Attempt) => Promise<void>;
}

function VisitRow({ noun, name, address, visit, forget, claim }: VisitRowProps) {
  const { role, openedAt } = visit;
  const askToForget = () =>
    ask({
      title: `Remove “${name}” from this list?`,
      text: `The ${noun} stays on the server, but you will need its link to open it again${role === "owner" ? ", and an owner's link cannot be recovered" : ""}.`,
      confirm: "Remove",
      action: forget,
    });
  return (
    <li>
      <a href={address}>
        {noun === "space" ? <SpaceIcon name="folder" /> : <Icon name="home" />}
        <bdi>{name}</bdi>
        <small>{`${roleName(role)} · ${when(openedAt)}`}</small>
      </a>
      {claim && role === "owner" && (
        <ActionButton
          kind="quiet"
          aria-description={name}
          doing="Adding it"
          work={claim}
          onDone={forget}
        >
          Add to my account
        </ActionButton>
      )}
      <IconButton icon="close" label={`Remove ${name} from this list`} onClick={askToForget} />
    </li>
  );
}

/** A document that was opened with a space's link is found through that space. */
const readRecent = () => ({
  spaces: recentSpaces(),
  documents: recentVisits(({ spaceId }) => !spaceId),
});

/** With `library`, an account is signed in. */
function Recent({ library, claimed }: { library?: Library; claimed?: () => void }) {
  const [{ spaces, documents }, setRecent] = useState(readRecent);
  const claimBy = (link: object, own?: { role: Role }) =>
    claimed && own?.role !== "owner"
      ? async (attempt: Attempt) => {
          if (server) await attempt.send(server, "POST", "me/claim", link, "It was added.");
          claimed();
        }
      : undefined;
  const reread = () => setRecent(readRecent());
  useWindowEvent("pageshow", reread);
  return (
    <>
      {spaces.length > 0 && (
        <section class="recent">
          <h2>{library ? "Spaces opened by a link" : "Recent spaces"}</h2>
          <ul>
            {spaces.map((visit) => (
              <VisitRow
                key={visit.spaceId}
                noun="space"
                name={visit.name}
                address={spaceUrl(root, visit.spaceId, visit.token)}
                visit={visit}
                claim={claimBy(
                  { spaceId: visit.spaceId, token: visit.token },
                  library?.spaces.find(({ spaceId }) => spaceId === visit.spaceId),
                )}
                forget={() => {
                  forgetSpace(visit.spaceId);
                  reread();
                }}
              />
            ))}
          </ul>
        </section>
      )}
      <section class="recent" hidden={library && documents.length === 0}>
        <h2>{library ? "Documents opened by a link" : "Recent documents"}</h2>
        {documents.length === 0 ? (
          <p class="hint">Documents you open in this browser are listed here.</p>
        ) : (
          <ul>
            {documents.map((visit) => (
              <VisitRow
                key={visit.slug}
                noun="document"
                name={visit.title || UNTITLED}
                address={documentUrl(root, visit.slug, visit.token)}
                visit={visit}
                claim={claimBy(
                  { slug: visit.slug, token: visit.token },
                  library?.documents.find(({ slug }) => slug === visit.slug),
                )}
                forget={() => {
                  forgetDocument(visit.slug);
                  reread();
                }}
              />
            ))}
          </ul>
        )}
      </section>
    </>
  );
}

function Creator({ queue }: { queue: Queue }) {
  const [problem, setProblem] = useState("");
  return (
    <>
      <Report.Provider value={setProblem}>
        <DropZone />
      </Report.Provider>
      <div role="alert" class="problem">
        {problem}
      </div>
      <LeftWork queue={queue} />
    </>
  );
}

function AgentHint() {
  return (
    <p class="hint">
      Bringing an agent? Point it at the <a href={new URL("agent-docs", root).href}>agent guide</a>.
    </p>
  );
}

function Home({ queue }: { queue: Queue }) {
  return (
    <main>
      <h1>coedit</h1>
      <p class="lead">Write markdown together with people and agents, live.</p>
      {accountsAreOn() && (
        <p>
          <a class="button primary" href={new URL("sign-in", root).href}>
            Sign in
          </a>
        </p>
      )}
      <Creator queue={queue} />
      <Recent />
      <AgentHint />
    </main>
  );
}

const NOTICES_SHOWN = 5;

function OwnHome({ me, server, queue }: { me: Me; server: ServerApi; queue: Queue }) {
  const inbox = useInbox(server);
  const { data, problem, reload } = useRead(() => server.get<Library>("me/documents"));
  useWindowEvent("visibilitychange", () => document.hidden || reload());
  useListener([inbox.arrived], reload);
  return (
    <>
      <Bar me={me} server={server} queue={queue} />
      <main class="own">
        <h1 class="visually-hidden">Home</h1>
        <SearchAll server={server} />
        <Creator queue={queue} />
        <section class="waiting" aria-label="Inbox">
          <h2>Inbox{inbox.unread > 0 && <span class="badge">{inbox.unread} new</span>}</h2>
          <NoticeList inbox={inbox} most={NOTICES_SHOWN} />
        </section>
        <Unread problem={problem} />
        {data && <Shelves server={server} library={data} />}
        {data && <Recent library={data} claimed={reload} />}
        <AgentHint />
      </main>
    </>
  );
}

function start(me?: Me): void {
  const queue = startQueue(root, me?.accountId, async () => mendCrossings);
  server = me && new ServerApi(root, me.accountId);
  if (accountsAreOn()) endAtNextSignIn(me?.accountId, true);
  render(
    me && server ? <OwnHome {...{ me, server, queue }} /> : <Home queue={queue} />,
    document.body,
  );
  raiseNotices();
}

applyTheme();
if (accountsAreOn()) void whoIsSignedIn(root).then(start);
else start();
