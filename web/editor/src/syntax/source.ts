// The editor's text as the dialect's reader wants it, with its labels kept between keys.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, StateField, type Text } from "@codemirror/state";
import { type Labels, labelsIn } from "../markdown/labels";
import type { Source } from "../markdown/shown";
import { emojiCodes } from "./libraries";

const NOTE = /\[\^[^[\]]*\]:?/g;

const NEAR = 1000;

/** Of a very long line, only its start and what is near. */
function linesAround(doc: Text, from: number, to: number): string {
  const start = doc.lineAt(from).from;
  const near = Math.max(start, from - NEAR);
  const end = Math.min(doc.lineAt(to).to, to + NEAR);
  return doc.sliceString(start, Math.min(near, start + NEAR)) + doc.sliceString(near, end);
}

/** Whether a footnote came or went, or the lines are a link's definition or open or close code. */
function altersLabels(before: string, after: string): boolean {
  const notesChanged = String(before.match(NOTE)) !== String(after.match(NOTE));
  return notesChanged || /\]:|```|~~~/.test(`${before}\n${after}`.replace(NOTE, ""));
}

/** Finding the labels walks the whole text, so it is done rarely. */
export const definitions = StateField.define<{ known?: Labels }>({
  create: () => ({}),
  update(cache, { changes, startState, state }) {
    const parsed = Math.min(syntaxTree(startState).length, changes.length);
    let stale = syntaxTree(state).length > changes.mapPos(parsed, 1);
    changes.iterChangedRanges((fromA, toA, fromB, toB) => {
      stale ||= altersLabels(
        linesAround(startState.doc, fromA, toA),
        linesAround(state.doc, fromB, toB),
      );
    });
    return stale ? {} : cache;
  },
});

const entities = new Map<string, string>();

/** Only `&name;` and `&#number;` come here, so there is no markup to parse. */
export function entity(written: string): string {
  const character =
    entities.get(written) ?? new DOMParser().parseFromString(written, "text/html").body.textContent;
  entities.set(written, character);
  return character || " ";
}

export function sourceOf(state: EditorState): Source {
  const read = (from: number, to: number) => state.sliceDoc(from, to);
  const labels = () => {
    const cache = state.field(definitions);
    cache.known ??= labelsIn(syntaxTree(state), read);
    return cache.known;
  };
  return { read, labels, entity, emoji: (code) => emojiCodes()?.get(code) };
}
