// What `coedit open` reports of the file behind this document, in its presence.
// Anyone with a link can publish presence, so it only picks among the words that are here.
import { type Child, fill, h } from "../lib/dom";
import { clip } from "../lib/format";
import type { Page } from "../surface/page";
import { iconButton } from "../ui/icons";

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
const KEPT = new Map<unknown, string>([
  ["stale", "was missing from a save of the file, which may have come from an older copy."],
  ["clash", "is in a place that a save of the file also changed, so both wordings are here."],
  ["deleted", "was in a save of the file, but had been deleted here."],
]);

interface Report {
  trouble?: unknown;
  kept?: { why?: unknown; quote?: unknown; id?: unknown };
}

export function fileNotices({ connection }: Page): HTMLElement {
  const element = h("div", { class: "banners file-notices", "aria-live": "polite" });
  const dismissed = new Set<unknown>();
  let heard = false;
  let away = false;
  let awayTimer: number | undefined;
  let drawn = "";

  const notice = (tone: string, title: string, text: Child[], dismiss?: () => void) => {
    const close = () => {
      dismiss?.();
      draw();
    };
    return h(
      "div",
      { class: `banner is-${tone}` },
      h("p", {}, h("b", {}, title), " ", ...text),
      dismiss && iconButton("close", "Dismiss", close),
    );
  };

  const keptNotice = ({ why, quote, id }: NonNullable<Report["kept"]>) => {
    const cause = KEPT.get(why);
    if (!cause || typeof quote !== "string" || dismissed.has(id)) return;
    const kept = why !== "deleted";
    if (connection.replica?.text.toString().includes(quote) !== kept) return;
    const words = h("bdi", {}, clip(quote, MAX_QUOTE_LENGTH));
    const [title, cure] = kept
      ? ["Text was kept.", "If it should go, delete it here."]
      : ["Text was left out.", "If it should stay, add it here."];
    return notice("info", title, ["“", words, `” ${cause} ${cure}`], () => dismissed.add(id));
  };

  const awayNotice = () =>
    notice("warning", NOT_WRITTEN, ["coedit open has stopped, or has lost its connection."], () => {
      heard = away = false;
    });

  const noteAbsence = (absent: boolean) => {
    if (absent) {
      awayTimer ??= setTimeout(() => {
        away = true;
        draw();
      }, AWAY_MS);
    } else {
      clearTimeout(awayTimer);
      awayTimer = undefined;
      away = false;
    }
  };

  function draw(): void {
    const states = [...(connection.replica?.awareness.getStates().values() ?? [])];
    const report: Report | undefined = states.find((state) => state?.file)?.file;
    heard ||= Boolean(report);
    noteAbsence(heard && !report && connection.state.name === "live");
    const trouble = TROUBLES.get(report?.trouble);
    const notices = [
      away ? awayNotice() : undefined,
      trouble && notice("warning", trouble[0], [trouble[1]]),
      report?.kept && keptNotice(report.kept),
    ];
    // Left alone, a notice keeps its button's focus and is not announced again.
    const drawing = JSON.stringify([report?.kept?.id, notices.map((n) => n?.textContent)]);
    if (drawing !== drawn) fill(element, ...notices);
    drawn = drawing;
  }

  connection.replaced.on(({ awareness, text }) => {
    awareness.on("change", draw);
    text.observe(draw);
  });
  connection.changed.on(draw);
  return element;
}
