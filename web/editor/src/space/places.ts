// Going to the place that a fragment names: a heading, a block, a line, a mark or the record.
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { idIn, jumpTo, leadsNowhere } from "../preview/links";
import { listed } from "../review/filter";
import { placedMarks, setShowResolved } from "../review/placement";
import type { Page } from "../surface/page";
import type { Surface } from "../surface/surface";
import { blockNamed, placeNamed } from "../syntax/headings";
import { sharedText, toView } from "../text/draft";
import { toast } from "../ui/toast";
import { AT_RECORD } from "./anchors";

const pointAt = StateEffect.define<number>();
const POINTED = Decoration.line({ class: "pointed-line" });

/** Tints the line that was gone to until the caret moves, as Viewing has no caret to show it. */
export const pointedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(lines, { effects, state, selection, changes }) {
    const at = effects.find((effect) => effect.is(pointAt))?.value;
    if (at !== undefined) return Decoration.set(POINTED.range(state.doc.lineAt(at).from));
    return selection ? Decoration.none : lines.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Lines are counted as the server does, without the person's own drafts. */
function startOfLine(state: EditorState, line: number): number {
  const above = sharedText(state)
    .split("\n")
    .slice(0, Math.max(0, line - 1));
  const start = above.reduce((sum, text) => sum + text.length + 1, 0);
  return Math.min(toView(state, start, 1), state.doc.length);
}

/** Without an id, the first that is open. One that is settled has no card, and is on record. */
async function showMark({ view, actions, showRecord }: Surface, id: string): Promise<void> {
  if (actions.store.marks.get(id)?.resolved) {
    view.dispatch({ effects: setShowResolved.of(true) });
    await Promise.resolve(); // it is placed in a microtask
  }
  const placed = id
    ? view.state.field(placedMarks).find(({ mark }) => mark.id === id)
    : listed(view.state)[0];
  if (placed) actions.show(placed);
  view.focus();
  if (id && !placed && !actions.store.marks.has(id)) showRecord?.();
}

export function goTo(surface: Surface, fragment: string): void {
  const { view } = surface;
  const id = idIn(`#${fragment}`);
  const [, mark] = /^:mark=(.*)/.exec(id) ?? [];
  const [, line] = /^L(\d+)(?:-L\d+)?$/.exec(id) ?? [];
  if (mark !== undefined) void showMark(surface, mark);
  else if (id === AT_RECORD) surface.showRecord?.();
  else if (line) {
    const anchor = startOfLine(view.state, Number(line));
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    view.dispatch({ selection: { anchor }, effects: [effects, pointAt.of(anchor)] });
    view.focus();
  } else if (!id) view.focus();
  else {
    const place = blockNamed(view.state, id) ?? placeNamed(view.state, id);
    if (place === undefined) toast(leadsNowhere(id));
    else jumpTo(view, place);
  }
}

let following = false;

/** The address's fragment is gone to once the text and its marks are there. */
export function followFragments({ connection, surface }: Page): void {
  if (following) return;
  following = true;
  addEventListener("hashchange", () => location.hash && goTo(surface, location.hash.slice(1)));
  const fragment = location.hash.slice(1);
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (!fragment || visit?.type === "reload") return;
  const hasMarks = () => surface.actions.store.revision > 0;
  const go = () => {
    if (connection.state.name !== "live" || (fragment.startsWith(":mark") && !hasMarks())) return;
    for (const stop of stops) stop();
    // The connection may report this in the middle of an update of the view.
    setTimeout(() => goTo(surface, fragment));
  };
  const stops = [connection.changed.on(go), connection.messages.on(go)];
  go();
}
