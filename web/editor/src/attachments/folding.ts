// An image that is written into the text as a `data:` address shows its size in place of its bytes.
import { type Range, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { fileSize } from "../lib/format";
import { h } from "../text/nodes";

const SHORTEST = 200;
/** In an image, a definition or a tag. The first group stays in sight. */
const ADDRESS = /((?:\]\(|\]:|src(?:set)?=)\s*["'<]?data:image\/[^\s,]{1,60},)([^\s"<>()']+)/gi;

class Fold extends WidgetType {
  constructor(private label: string) {
    super();
  }

  override eq(other: Fold): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return h("span", { class: "md-folded" }, this.label);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function labelOf(head: string, data: string): string {
  return `… ${fileSize(Math.round(data.length * (head.endsWith("base64,") ? 0.75 : 1)))}`;
}

/** The same for text that is shown outside the document, such as a suggestion's. */
export function folded(text: string): string {
  return text.replace(ADDRESS, (all, head, data) =>
    data.length < SHORTEST ? all : head + labelOf(head, data),
  );
}

/** `from` and `to` are the ends of lines. */
function foldsIn(doc: Text, from: number, to: number): Range<Decoration>[] {
  const folds: Range<Decoration>[] = [];
  let start = from;
  for (const line of doc.iterLines(doc.lineAt(from).number, doc.lineAt(to).number + 1)) {
    if (line.length > SHORTEST && line.includes("data:image/")) {
      for (const { index, 1: head = "", 2: data = "" } of line.matchAll(ADDRESS)) {
        if (data.length < SHORTEST) continue;
        const at = start + index + head.length;
        const widget = new Fold(labelOf(head, data));
        folds.push(Decoration.replace({ widget }).range(at, at + data.length));
      }
    }
    start += line.length + 1;
  }
  return folds;
}

export const dataFolds = StateField.define<DecorationSet>({
  create: ({ doc }) => Decoration.set(foldsIn(doc, 0, doc.length)),
  update(before, { changes, newDoc: doc }) {
    let folds = before.map(changes);
    let done = -1;
    changes.iterChangedRanges((_fromA, _toA, fromB, toB) => {
      if (toB <= done) return;
      const [filterFrom, filterTo] = [doc.lineAt(fromB).from, doc.lineAt(toB).to];
      const add = foldsIn(doc, filterFrom, filterTo);
      folds = folds.update({ filterFrom, filterTo, filter: () => false, add });
      done = filterTo;
    });
    return folds;
  },
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
