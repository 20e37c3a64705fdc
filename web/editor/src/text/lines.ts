// Line ends and line direction. The text is never normalised: a CR is an ordinary character.
import { EditorSelection, EditorState, type Extension, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const ownDirection = Decoration.line({ attributes: { dir: "auto" } });
const hidden = Decoration.replace({});

const lineDecorations = EditorView.decorations.of(({ state, viewport }) => {
  const ranges: Range<Decoration>[] = [];
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = state.doc.lineAt(at);
    ranges.push(ownDirection.range(line.from));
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
  EditorView.clipboardInputFilter.of((text) => text.replace(/\r\n?/g, "\n")),
  EditorView.perLineTextDirection.of(true),
  EditorView.lineWrapping,
  lineDecorations,
  caretBeforeReturn,
];
