// How lines end and wrap, and which way each runs.
import { EditorState, type Extension, type Line, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { unshared } from "./draft";
import { lineEnds } from "./returns";

/** A task's box, a callout's name, a footnote's label, a tag, an entity, an emoji code, an address. */
const MARKUP =
  /\[[xX]\]|\[[!^][^\]]*\]|^[\s>]*(?:!!!|\?\?\?|:::+)\+? *[\w -]+|<\/?[a-z][^<>]*>|&\w+;|:[a-z\d_+-]+:|\]\([^)]*\)/g;
const RIGHT_TO_LEFT =
  /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const START = 500;

/** By the first letter that it shows, if it has one. */
function ownDirection({ text }: Line) {
  const [letter] = /\p{L}/u.exec(text.slice(0, START).replace(MARKUP, "")) ?? [];
  return letter === undefined ? undefined : RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr";
}

export const directionOf = (line: Line) => ownDirection(line) ?? "ltr";

const DIRECTIONS = {
  ltr: Decoration.line({ attributes: { dir: "ltr" } }),
  rtl: Decoration.line({ attributes: { dir: "rtl" } }),
};
const hidden = Decoration.replace({});

/** After each key the browser checks the spelling of the whole line, and shapes its letters. */
const GIANT = 16_000;
const giant = Decoration.line({ class: "is-giant", attributes: { spellcheck: "false" } });

const lineDecorations = EditorView.decorations.of(({ state, viewport }) => {
  const ranges: Range<Decoration>[] = [];
  let direction: keyof typeof DIRECTIONS = "ltr";
  for (let at = viewport.from; at <= viewport.to; ) {
    const line = state.doc.lineAt(at);
    // A line with no letter yet, such as a new list item, goes on as the text above it did.
    direction = ownDirection(line) ?? direction;
    ranges.push(DIRECTIONS[direction].range(line.from));
    if (line.length > GIANT) ranges.push(giant.range(line.from));
    if (line.text.endsWith("\r")) ranges.push(hidden.range(line.to - 1, line.to));
    at = line.to + 1;
  }
  return Decoration.set(ranges, true);
});

/** In such a line the browser's own typing lays it out once more, and can scroll far from the caret. */
const typingInGiants = EditorView.domEventHandlers({
  beforeinput({ inputType, data, cancelable }, view) {
    const { state } = view;
    const isGiant = state.doc.lineAt(state.selection.main.head).length > GIANT;
    if (inputType !== "insertText" || !data || !cancelable || !isGiant || view.composing)
      return false;
    view.dispatch(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

/** Text from outside, with LF for its line ends and no NUL. */
export const cleaned = (text: string) => text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd");

export const lines: Extension = [
  // Without this a CRLF counts as one character here and as two in the shared text.
  EditorState.lineSeparator.of("\n"),
  EditorView.clipboardInputFilter.of(cleaned),
  EditorView.perLineTextDirection.of(true),
  EditorView.lineWrapping,
  lineDecorations,
  typingInGiants,
  lineEnds((tr) => !tr.annotation(unshared)),
];
