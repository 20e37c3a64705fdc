// The word count, and the key to the author tints.
import type { EditorState } from "@codemirror/state";
import { count } from "../lib/format";
import { hueClass } from "../lib/people";
import type { Page } from "../surface/page";
import { tints } from "../text/authors";
import { countWords, wordCount } from "../text/words";
import { useSignals } from "../ui/hooks";
import { NameTag } from "../ui/person";

/** A selection is counted again on every move, so a huge one is not counted. */
const MAX_COUNTED = 200_000;

function wordsIn(state: EditorState): string {
  const { from, to, empty } = state.selection.main;
  const part = empty || to - from > MAX_COUNTED ? "" : `${countWords(state.doc, from, to)} of `;
  return part + count(state.field(wordCount), "word");
}

export function Footer({ page: { surface } }: { page: Page }) {
  const { view, updated, configured } = surface;
  const { words, authors } = useSignals([updated, configured], () => ({
    words: wordsIn(view.state),
    authors: view.state.field(tints, false)?.authors,
  }));
  return (
    <footer class="footer">
      <span class="words">{words}</span>
      <span class="legend">
        {authors?.map(({ by, kind }) => (
          <span key={`${kind} ${by}`} class={`authored is-${kind} ${hueClass(by)}`}>
            <NameTag name={by} kind={kind} />
          </span>
        ))}
      </span>
    </footer>
  );
}
