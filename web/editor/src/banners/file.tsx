// What `coedit open` reports of the file behind this document, in its presence.
// Anyone with a link can publish presence, so it only picks among the words that are here.
import { useLayoutEffect, useState } from "preact/hooks";
import { clip } from "../lib/format";
import { Signal } from "../lib/signal";
import type { Page } from "../surface/page";
import type { Connection } from "../sync/connection";
import { Banner } from "../ui/banner";
import { DismissButton } from "../ui/button";
import { useListener, useSignals } from "../ui/hooks";

/** A restart of the command or a reconnection takes less than this. */
const AWAY_MS = 4000;
const MAX_QUOTE_LENGTH = 80;

const LATER = "The file catches up once that is put right.";
const NOT_WRITTEN = "The file is not being written.";
const NOT_READ = "The file's last save is not in this document.";
const TROUBLES = new Map<unknown, [title: string, text: string]>([
  [
    "busy",
    [
      "Waiting to write the file.",
      "Another program is still writing it. Edits made here reach it when that program is done.",
    ],
  ],
  ["read-only", [NOT_WRITTEN, `It is read-only. ${LATER}`]],
  ["missing", [NOT_WRITTEN, "It was deleted or moved. It catches up once it is put back."]],
  ["full", [NOT_WRITTEN, `The disk has no room. ${LATER}`]],
  ["failed", [NOT_WRITTEN, "The terminal that runs coedit open says why."]],
  ["not-text", [NOT_READ, "It is not UTF-8 text. The file is left alone until it is."]],
  ["refused", [NOT_READ, "The server refused it. The terminal that runs coedit open says why."]],
  [
    "unlinked",
    [
      "The name that was opened now belongs to another file.",
      "It was a symlink. Edits made here still reach the file that it led to, and only that one.",
    ],
  ],
]);
const STAYED = { stayed: true, title: "Text was kept.", cure: "If it should go, delete it here." };
const KEPT = new Map<unknown, typeof STAYED & { cause: string }>([
  [
    "stale",
    {
      ...STAYED,
      cause: "was missing from a save of the file, which may have come from an older copy.",
    },
  ],
  [
    "clash",
    {
      ...STAYED,
      cause: "is in a place that a save of the file also changed, so both wordings are here.",
    },
  ],
  [
    "deleted",
    {
      stayed: false,
      title: "Text was left out.",
      cause: "was in a save of the file, but had been deleted here.",
      cure: "If it should stay, add it here.",
    },
  ],
  [
    "replaced",
    {
      stayed: false,
      title: "Text was replaced.",
      cause: "was removed by a save that was a whole new text.",
      cure: "Version history has the text from before.",
    },
  ],
]);

interface Quoted {
  why?: unknown;
  quote?: unknown;
  cut?: unknown;
  id?: unknown;
}

interface Report {
  trouble?: unknown;
  kept?: Quoted;
  leftOut?: Quoted;
}

/** What the report says of kept text, for as long as the document bears it out. */
function keptIn({ replica }: Connection, { why, quote, cut, id }: Quoted) {
  const words = KEPT.get(why);
  if (!words || typeof quote !== "string") return undefined;
  const { stayed, title, cause, cure } = words;
  if (replica?.text.toString().includes(quote) !== stayed) return undefined;
  const shown = clip(cut ? `${quote}…` : quote, MAX_QUOTE_LENGTH);
  return { id, title, quote: shown, rest: `${cause} ${cure}` };
}

/** It is drawn only once the command has been heard from, and shows after a while without it. */
function Away({ paused, onDismiss }: { paused: boolean; onDismiss: () => void }) {
  const [long, setLong] = useState(false);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setLong(true), AWAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!long) return null;
  return (
    <Banner
      tone="warning"
      title={NOT_WRITTEN}
      text={
        paused
          ? "coedit open is shut out while sharing is paused."
          : "coedit open has stopped, or has lost its connection or its right to edit."
      }
    >
      <DismissButton onClick={onDismiss} />
    </Banner>
  );
}

export function FileNotices({ page: { connection } }: { page: Page }) {
  const [heard, setHeard] = useState(false);
  const [dismissed, setDismissed] = useState<unknown[]>([]);
  // Word of text that is gone outlasts its report, which the next save ends.
  const [gone] = useState<Report>({});
  const [stirred] = useState(() => new Signal());
  useListener([connection.replaced], ({ awareness, text }) => {
    awareness.on("change", () => stirred.emit());
    text.observe(() => stirred.emit());
  });
  const { present, live, trouble, kept, leftOut } = useSignals(
    [stirred, connection.changed],
    () => {
      const states = [...(connection.replica?.awareness.getStates().values() ?? [])];
      const report: Report | undefined = states.find((state) => state?.file)?.file;
      const news = (kind: "kept" | "leftOut") => {
        const quoted = report?.[kind] ?? gone[kind];
        if (!KEPT.get(quoted?.why)?.stayed) gone[kind] = quoted;
        return quoted && !dismissed.includes(quoted.id) ? keptIn(connection, quoted) : undefined;
      };
      return {
        present: Boolean(report),
        live: connection.state.name === "live",
        trouble: TROUBLES.get(report?.trouble),
        kept: news("kept"),
        leftOut: news("leftOut"),
      };
    },
  );
  useLayoutEffect(() => {
    if (present) setHeard(true);
  }, [present]);
  const banner = (notice: typeof kept) =>
    notice && (
      <Banner
        tone="info"
        title={notice.title}
        text={
          <>
            “<bdi>{notice.quote}</bdi>” {notice.rest}
          </>
        }
      >
        <DismissButton onClick={() => setDismissed([...dismissed, notice.id])} />
      </Banner>
    );
  return (
    <div class="banners file-notices" aria-live="polite">
      {heard && live && !present && (
        <Away paused={connection.paused} onDismiss={() => setHeard(false)} />
      )}
      {trouble && <Banner tone="warning" title={trouble[0]} text={trouble[1]} />}
      {banner(kept)}
      {banner(leftOut)}
    </div>
  );
}
