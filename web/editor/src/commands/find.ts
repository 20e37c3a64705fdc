// Find and replace, with no match that begins or ends inside a character as a reader sees it.
import { SearchQuery, search, setSearchQuery } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { characterStart } from "../lib/characters";

/** More than any character is long. A whole line could be a megabyte. */
const CONTEXT = 128;

function isBoundary({ doc }: EditorState, position: number): boolean {
  const from = Math.max(0, position - CONTEXT);
  const around = doc.sliceString(from, position + 2);
  const offset = position - from;
  // Two plain letters never join, and asking would be most of the cost of a search.
  if (/^[ -~]{2}$/.test(around.slice(offset - 1, offset + 1))) return true;
  return characterStart(around, offset) === offset;
}

const fold = (text: string) => text.normalize("NFKD");

/**
 * The search takes characters apart to compare them, so that 주 is found in 준. Such a match is
 * reported as all of 준, and gives itself away by being longer than what was sought.
 */
function wholeCharacters(query: SearchQuery): SearchQuery {
  const sought = query.literal ? query.search : query.search.replace(/\\[nrt\\]/g, " ");
  const { length } = fold(sought);
  return new SearchQuery({
    ...query,
    test: (match, state, from, to) =>
      (query.regexp || fold(match).length === length) &&
      isBoundary(state, from) &&
      isBoundary(state, to),
  });
}

export const find: Extension = [
  search({
    top: true,
    scrollToMatch: (range) => EditorView.scrollIntoView(range, { yMargin: 120 }),
  }),
  EditorState.transactionExtender.of(({ effects }) => {
    const query = effects.findLast((effect) => effect.is(setSearchQuery))?.value;
    return query ? { effects: setSearchQuery.of(wholeCharacters(query)) } : null;
  }),
];
