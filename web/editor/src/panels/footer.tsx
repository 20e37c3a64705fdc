// The word count, the key to the author tints, and the way out for someone whose Tab stays in.
import type { EditorState } from "@codemirror/state";
import { useState } from "preact/hooks";
import { count } from "../lib/format";
import { WAY_OUT } from "../surface/access";
import type { Page } from "../surface/page";
import { tints } from "../text/authors";
import { countWords, wordCount } from "../text/words";
import { useSignals, useWindowEvent } from "../ui/hooks";
import { NameTag } from "../ui/person";
import { Streams } from "./streams";

/** A selection is counted again on every move, so a huge one is not counted. */
const MAX_COUNTED = 200_000;

function wordsIn(state: EditorState): string {
  const { from, to, empty } = state.selection.main;
  const part = empty || to - from > MAX_COUNTED ? "" : `${countWords(state.doc, from, to)} of `;
  return part + count(state.field(wordCount), "word");
}

export function Footer({ page }: { page: Page }) {
  const { view, updated, configured } = page.surface;
  const { words, authors } = useSignals([updated, configured], () => ({
    words: wordsIn(view.state),
    authors: view.state.field(tints, false)?.authors,
  }));
  const [tabTaken, setTabTaken] = useState(false);
  useWindowEvent("keydown", ({ key, defaultPrevented }) => {
    if (key !== "Shift") setTabTaken(key === "Tab" && defaultPrevented);
  });
  return (
    <footer class="footer">
      <span class="words">{words}</span>
      <span class="legend">
        {authors?.map(({ by, kind, tint }) => (
          <span key={`${kind} ${by}`} class={tint}>
            <NameTag name={by} kind={kind} />
          </span>
        ))}
      </span>
      {tabTaken && <span class="way-out">{WAY_OUT}</span>}
      <Streams page={page} />
    </footer>
  );
}
