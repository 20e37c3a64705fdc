import type { EditorView } from "@codemirror/view";
import type { Range } from "./anchors";

/** CodeMirror leaves out no less than this of a line. A shorter hole is something that is hidden. */
const GAP = 4000;

/** The viewport, less the parts of very long lines that are far off the screen. */
export function drawnRanges({ viewport, visibleRanges }: EditorView): Range[] {
  const { from, to } = viewport;
  let last = { from, to: from };
  const ranges = [last];
  for (const range of [...visibleRanges, { from: to, to }]) {
    if (range.from - last.to < GAP) last.to = range.to;
    else {
      last = { ...range };
      ranges.push(last);
    }
  }
  return ranges;
}
