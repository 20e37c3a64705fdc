// Line ends and line direction. The text is never normalised: a CR is an ordinary character.
import {
  EditorSelection,
  EditorState,
  type Extension,
  type Line,
  type Range,
} from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const RIGHT_TO_LEFT =
  /^(?:\[[xX]\]|\P{L})*[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;

/** By its first letter, which a ticked box's `x` is not. */
export const directionOf = (line: Line) => (RIGHT_TO_LEFT.test(line.text) ? "rtl" : "ltr");

const DIRECTIONS = {
  ltr: Decoration.line({ attributes: { dir: "ltr" } }),
  rtl: Decoration.line({ attributes: { dir: "rtl" } }),
};
const hidden = Decoration.replace({});

const lineDecorations = EditorView.decorations.of(({ state, viewport }) => {
  const ranges: Range<Decoration>[] = [];
  let direction: keyof typeof DIRECTIONS = "ltr";
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = state.doc.lineAt(at);
    // A line with no letter yet, such as a new list item, goes on as the text above it did.
    if (/\p{L}/u.test(line.text)) direction = directionOf(line);
    ranges.push(DIRECTIONS[direction].range(line.from));
    if (line.text.endsWith("\r")) ranges.push(hidden.range(line.to - 1, line.to));
    at = line.to + 1;
  }
  return Decoration.set(ranges, true);
});

/** Typing between a CR and its LF would split that line end in two. */
const caretBeforeReturn = EditorState.transactionFilter.of((tr) => {
  const { empty, head } = tr.newSelection.main;
  if (!tr.selection || !empty || head === 0) return tr;
  if (tr.newDoc.sliceString(head - 1, head + 1) !== "\r\n") return tr;
  const stepping = !tr.docChanged && tr.startState.selection.main.head === head - 1;
  const target = stepping && !tr.isUserEvent("select.pointer") ? head + 1 : head - 1;
  return [tr, { selection: EditorSelection.cursor(target), sequential: true }];
});

export const lines: Extension = [
  // Without this a CRLF counts as one character here and as two in the shared text.
  EditorState.lineSeparator.of("\n"),
  EditorView.clipboardInputFilter.of((text) =>
    text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd"),
  ),
  EditorView.perLineTextDirection.of(true),
  EditorView.lineWrapping,
  lineDecorations,
  caretBeforeReturn,
];
