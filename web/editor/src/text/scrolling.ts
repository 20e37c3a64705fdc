// The room that is kept around whatever is scrolled to. It shrinks with the view, or at a high zoom
// it would push its subject out of sight.
import type { SelectionRange } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

const heightOf = (view: EditorView) => view.scrollDOM.clientHeight;

export const caretMargins = EditorView.scrollMargins.of((view) => ({
  top: Math.min(24, heightOf(view) / 32),
  bottom: Math.min(64, heightOf(view) / 10),
}));

/** A card's sheet may take half of the view, and the subject and `caretMargins` need this much. */
const NEEDED_PX = 110;

export function roomAround(view: EditorView, most = 120): number {
  return Math.max(0, Math.min(most, (heightOf(view) / 2 - NEEDED_PX) / 2));
}

/** Scrolls as little as shows the place with some text around it. */
export const reveal = (place: number | SelectionRange, view: EditorView) =>
  EditorView.scrollIntoView(place, { yMargin: roomAround(view) });

const BESIDE_PX = 16;

/** CodeMirror scrolls only its own frame, and not that of a wide table inside it. */
export const tablesFollow = EditorView.scrollHandler.of((view, { from, to, head }) => {
  view.requestMeasure({
    read() {
      const { node } = view.domAtPos(Math.min(head, view.state.doc.length));
      const frame = (node instanceof Element ? node : node.parentElement)?.closest(
        ".md-table-frame",
      );
      if (!frame || frame.scrollWidth <= frame.clientWidth) return undefined;
      const { left, right } = frame.getBoundingClientRect();
      let shift = 0;
      // The head comes last, and so wins if both ends do not fit.
      for (const place of [from + to - head, head]) {
        const x = view.coordsAtPos(Math.min(place, view.state.doc.length))?.left;
        if (x === undefined) continue;
        shift = Math.max(x + BESIDE_PX - right, Math.min(shift, x - BESIDE_PX - left));
      }
      return { frame, shift };
    },
    write: (move) => move?.frame.scrollBy(move.shift, 0),
  });
  return false;
});
