// Tracked changes in the text, and settling them in bulk. `tracking.ts` fetches this.
import type { EditorState, Range } from "@codemirror/state";
import { Decoration } from "@codemirror/view";
import { folded } from "../attachments/folding";
import { clip, count } from "../lib/format";
import { endsRow } from "../preview/cells";
import type { Actions } from "../review/actions";
import { activeMark, conditionOf, type Placed } from "../review/placement";
import type { Scope } from "../review/scopes";
import { nameOf } from "../review/spoken";
import { h } from "../text/nodes";
import { ask } from "../ui/dialog";
import { MenuGroup, MenuItem } from "../ui/menu";
import { toast } from "../ui/toast";
import { Inserted, InsertedRows } from "./inserted";

// Fetched along with this, as a part of its own would split the first load into more files.
export { inCells } from "./in-cells";

/** How much of a deleted passage shows, and how much while its card is open. */
const SHOWN = 400;
const SHOWN_WHEN_OPEN = 50_000;

/** The words that a change took out. They are no longer in the document. */
class Replaced extends Inserted {
  protected override draw(): HTMLElement {
    const text = this.text.trim() ? folded(this.text) : this.text.replace(/\n/g, "¶\n");
    return h("del", { class: this.className }, text);
  }
}

class ReplacedLines extends Replaced {
  protected override draw(): HTMLElement {
    return h("div", { class: "replaced-lines" }, super.draw());
  }
}

class ReplacedRows extends InsertedRows {
  protected override tag = "del" as const;
}

const classOf = (state: EditorState, { mark }: Placed, kind: string) =>
  `${kind} is-tracked${mark.id === state.field(activeMark) ? " is-active" : ""}`;

function shownOf(state: EditorState, { mark }: Placed): string {
  return clip(mark.content ?? "", mark.id === state.field(activeMark) ? SHOWN_WHEN_OPEN : SHOWN);
}

/** If it took out whole lines, where the line before them ends; -1 at the top of the text. */
function endBefore(state: EditorState, { mark, from }: Placed): number | undefined {
  const { content = "", source } = mark;
  const [above, below] = [content.endsWith("\n"), /^\n/.test(content) && !/^[^\n]/.test(source)];
  if (!(above || below || content.startsWith("|")) || !content.trim()) return undefined;
  const line = state.doc.lineAt(from);
  if (from === line.from && (above || !below)) return from - 1;
  return from === line.to && below ? from : undefined;
}

/** Such lines stand apart, or they would take the looks of the heading or the row that follows. */
export function linesGone(state: EditorState, placed: Placed): Range<Decoration>[] {
  const end = endBefore(state, placed);
  if (end === undefined || conditionOf(state, placed) !== "sound") return [];
  const lines = shownOf(state, placed).replace(/^\n+|\n+$/g, "");
  const [{ id }, className] = [placed.mark, classOf(state, placed, "struck")];
  const inTable = end >= 0 && endsRow(state, end);
  const widget = inTable
    ? new ReplacedRows(id, `\n${lines}`, className)
    : new ReplacedLines(id, lines, className);
  const side = end < 0 ? -1 : 1;
  return [Decoration.widget({ widget, block: true, side }).range(Math.max(end, 0))];
}

export function drawn(state: EditorState, placed: Placed): Range<Decoration>[] {
  const { mark, from, to } = placed;
  const isSound = conditionOf(state, placed) === "sound";
  const ranges: Range<Decoration>[] = [];
  if (isSound && mark.content && endBefore(state, placed) === undefined) {
    const widget = new Replaced(mark.id, shownOf(state, placed), classOf(state, placed, "struck"));
    ranges.push(Decoration.widget({ widget, side: from < to ? 1 : -1 }).range(from));
  }
  if (from < to) {
    const look = isSound
      ? { tagName: "ins", class: classOf(state, placed, "inserted") }
      : { tagName: "mark", class: classOf(state, placed, "outdated") };
    const attributes = { "aria-description": nameOf(mark) };
    ranges.push(Decoration.mark({ ...look, attributes }).range(from, to));
  }
  return ranges;
}

export function Bulk({ actions, scope }: { actions: Actions; scope: Scope }) {
  const { marks: changes, label, leftOut } = scope;
  // What "all" means is fixed as the menu opens. A change edited further since is left open.
  const { revision } = actions.store;
  const all = count(changes.length, "change");
  const possible = (verb: "keep" | "revert") =>
    changes.filter((placed) => actions.verbsFor(placed).includes(verb)).map(({ mark }) => mark);
  const chosen = { keep: possible("keep"), revert: possible("revert") };
  const settle = async (verb: "keep" | "revert") => {
    const settled = await actions.settle(verb, chosen[verb], revision);
    if (settled === undefined || settled === changes.length) return;
    toast(
      `${verb === "keep" ? "Kept" : "Reverted"} ${settled} of ${all}. ` +
        "The rest have been edited or settled since.",
    );
  };
  const keep = () => {
    if (changes.length === 1) return void settle("keep");
    ask({
      title: `Keep ${all}?`,
      text: `The text stays as it is, and their cards go.${leftOut}`,
      confirm: "Keep",
      action: () => void settle("keep"),
    });
  };
  const revert = () => {
    const { length } = chosen.revert;
    if (length === 0) return toast("None can be reverted: their words have been edited since.");
    const isAll = length === changes.length;
    const rest = isAll ? "" : "The others are outdated. ";
    ask({
      title: `Revert ${isAll ? "" : `${length} of `}${all}?`,
      text: `${rest}The words that they replaced come back. What was typed among them stays. Undo takes this back.${leftOut}`,
      confirm: "Revert",
      action: () => void settle("revert"),
    });
  };
  return (
    <MenuGroup>
      <MenuItem label={`Keep ${label("changes")}`} run={keep} />
      <MenuItem label={`Revert ${label("changes")}`} run={revert} />
    </MenuGroup>
  );
}
