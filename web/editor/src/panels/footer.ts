// The word count, and the key to the author tints.
import { fill, h, setText } from "../lib/dom";
import { count } from "../lib/format";
import { hueClass } from "../lib/people";
import type { Page } from "../surface/page";
import { type Author, tints } from "../text/authors";
import { countWords, wordCount } from "../text/words";
import { nameTag } from "../ui/person";

/** A selection is counted again on every move, so a huge one is not counted. */
const MAX_COUNTED = 200_000;

export function footer({ surface }: Page): HTMLElement {
  const words = h("span", { class: "words" });
  const legend = h("span", { class: "legend" });
  let listed: Author[] | undefined;
  const draw = () => {
    const { state } = surface.view;
    const { from, to, empty } = state.selection.main;
    const part = empty || to - from > MAX_COUNTED ? "" : `${countWords(state.doc, from, to)} of `;
    setText(words, part + count(state.field(wordCount), "word"));
    const authors = state.field(tints, false)?.authors;
    if (authors === listed) return;
    listed = authors;
    const key = ({ by, kind }: Author) =>
      h("span", { class: `authored is-${kind} ${hueClass(by)}` }, nameTag(by, kind));
    fill(legend, ...(authors ?? []).map(key));
  };
  surface.updated.on(draw);
  surface.configured.on(draw);
  return h("footer", { class: "footer" }, words, legend);
}
