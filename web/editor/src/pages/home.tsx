// The page at /: make a document, or go back to one.
import { render } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { LeftWork } from "../banners/left";
import { documentUrl, messageOf, Refusal, readJson, request } from "../lib/api";
import { type Dropped, droppedIn, whyNotText } from "../lib/dropped";
import { when } from "../lib/format";
import { applyTheme } from "../lib/theme";
import { forgetDocument, recentVisits, UNTITLED, type Visit } from "../lib/visits";
import { startQueue } from "../queue/start";
import type { Attempt } from "../ui/action";
import { Button, IconButton } from "../ui/button";
import { ask } from "../ui/dialog";
import { useWindowEvent } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { raiseNotices } from "../ui/notice";
import { Report, useAction } from "../ui/requests";

const root = new URL(".", location.href.replace(/\/?([?#].*)?$/, "/"));
const queue = startQueue(root);

/** The key can make documents for anyone, so it is kept only for as long as the tab. */
const API_KEY = "coedit:api-key";

const CREATING = "Creating the document";

async function post(attempt: Attempt, file: File | undefined, key: string | null): Promise<void> {
  const url = new URL("documents", root);
  if (file) url.searchParams.set("title", file.name.replace(/\.(md|markdown|txt)$/i, ""));
  const body = file ?? JSON.stringify({ markdown: "" });
  const send = async (idempotencyKey: string) => {
    const headers = {
      "Content-Type": file ? "text/markdown" : "application/json",
      "Idempotency-Key": idempotencyKey,
      ...(key && { Authorization: `Bearer ${key}` }),
    };
    const reply = await request(url, { method: "POST", headers, body });
    const { slug, ownerSecret } = await readJson<{ slug: string; ownerSecret: string }>(reply);
    return documentUrl(root, slug, ownerSecret);
  };
  const identity = JSON.stringify([file?.name, file?.size, file?.lastModified]);
  const address = await attempt.write(identity, send, (made) => (
    <>
      The document was created. <a href={made}>Open it</a>
    </>
  ));
  if (key) sessionStorage.setItem(API_KEY, key);
  if (attempt.signal.aborted) return;
  location.assign(address);
  // This page takes clicks until the next one has loaded, so it goes on waiting.
  await new Promise((resolve) => {
    attempt.signal.addEventListener("abort", () => resolve(stop()));
    addEventListener("pagehide", resolve, { once: true });
  });
}

function askForKey(file: File | undefined): void {
  ask({
    title: "API key",
    text: "This server needs its API key to make a document. Whoever runs it can give you the key.",
    confirm: "Create document",
    doing: CREATING,
    input: { label: "API key", secret: true },
    action: (key, attempt) => {
      if (!/^[ -~]+$/.test(key.trim()))
        throw new Error("An API key is plain letters, digits and signs.");
      return post(attempt, file, key.trim());
    },
  });
}

function creating(file?: File) {
  const work = async (attempt: Attempt) => {
    try {
      await post(attempt, file, sessionStorage.getItem(API_KEY));
    } catch (error) {
      if (attempt.signal.aborted) throw error;
      if (error instanceof Refusal && error.status === 401) return askForKey(file);
      throw new Error(`${file?.name ?? "The document"} could not be added. ${messageOf(error)}`);
    }
  };
  return { doing: CREATING, work };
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

function VisitRow({ visit, onForgotten }: { visit: Visit; onForgotten: () => void }) {
  const { slug, token, title, role, openedAt } = visit;
  const name = title || UNTITLED;
  const forget = () =>
    ask({
      title: `Remove “${name}” from this list?`,
      text: `The document stays on the server, but you will need its link to open it again${role === "owner" ? ", and an owner's link cannot be recovered" : ""}.`,
      confirm: "Remove",
      action: () => {
        forgetDocument(slug);
        onForgotten();
      },
    });
  return (
    <li>
      <a href={documentUrl(root, slug, token)}>
        <Icon name="home" />
        <bdi>{name}</bdi>
        <small>{`${role} · ${when(openedAt)}`}</small>
      </a>
      <IconButton icon="close" label={`Remove ${name} from this list`} onClick={forget} />
    </li>
  );
}

function Recent() {
  const [visits, setVisits] = useState(recentVisits);
  const reread = () => setVisits(recentVisits());
  useWindowEvent("pageshow", reread);
  return (
    <section class="recent">
      <h2>Recent documents</h2>
      {visits.length === 0 ? (
        <p class="hint">Documents you open in this browser are listed here.</p>
      ) : (
        <ul>
          {visits.map((visit) => (
            <VisitRow key={visit.slug} visit={visit} onForgotten={reread} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Home() {
  const [problem, setProblem] = useState("");
  return (
    <main>
      <h1>coedit</h1>
      <p class="lead">Write markdown together with people and agents, live.</p>
      <Report.Provider value={setProblem}>
        <DropZone />
      </Report.Provider>
      <div role="alert" class="problem">
        {problem}
      </div>
      <LeftWork queue={queue} />
      <Recent />
      <p class="hint">
        Bringing an agent? Point it at the{" "}
        <a href={new URL("agent-docs", root).href}>agent guide</a>.
      </p>
    </main>
  );
}

applyTheme();
render(<Home />, document.body);
raiseNotices();
