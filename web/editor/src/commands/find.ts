// Find and replace, with no match that begins or ends inside a character as a reader sees it.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import {
  getSearchQuery,
  SearchQuery,
  search,
  searchKeymap,
  searchPanelOpen,
  setSearchQuery,
} from "@codemirror/search";
import { EditorState, type Extension, StateField } from "@codemirror/state";
import { type Command, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { characterStart } from "../lib/characters";
import { debounce } from "../lib/signal";
import { markup } from "../markdown/html";
import { calloutOf } from "../markdown/shown";
import { closest, flowsOn, markupHidden } from "../structure/plans";
import type { Range } from "../text/anchors";
import { h } from "../text/nodes";
import { reveal } from "../text/scrolling";
import { announce } from "../ui/announce";

export { openSearchPanel, searchPanelOpen } from "@codemirror/search";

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

const PARSE_MS = 5000;

/** As far back as a tag is looked for. Only an image's data is longer. */
const LONGEST_TAG = 4000;

/** In a tag, only the values of `alt` and `title` are words for a reader. */
function inTag(state: EditorState, start: number, from: number, to: number): boolean {
  const before = state.sliceDoc(Math.max(start, from - LONGEST_TAG), from);
  const opened = before.lastIndexOf("<");
  const lead = opened < 0 ? "" : before.slice(opened);
  const [tag] = markup(lead + state.sliceDoc(from, to + LONGEST_TAG));
  const isTag = tag?.name && tag.from === 0 && tag.to > lead.length;
  const isAddress = /^<\w+\s(?:[^>]*\s)?(?:href|src|srcset)\s*=\s*("[^"]*|'[^']*)$/i.test(lead);
  const isWords = /\s(?:alt|title)\s*=\s*("[^"]*|'[^']*)$/i.test(lead);
  const isEntity = /&#?\w*$/.test(before) && /^\w*;/.test(state.sliceDoc(to, to + 32));
  const isData = opened < 0 && /^[\w+/=]{1000}/.test(before) && !/["'>]/.test(before);
  return (
    (isData || isAddress || isEntity || (Boolean(lead && isTag) && !isWords)) &&
    !/["'<>]/.test(state.sliceDoc(from, to))
  );
}

const BLOCK_MARK = /^(ListMark|QuoteMark|HeaderMark|HorizontalRule|TableDelimiter)$/;

function isHidden(state: EditorState, from: number, to: number): boolean {
  const [isEmoji] = state.facet(markupHidden);
  if (!isEmoji) return false;
  const tree =
    syntaxTree(state).length >= to
      ? syntaxTree(state)
      : (ensureSyntaxTree(state, state.doc.length, PARSE_MS) ?? syntaxTree(state));
  // A match that takes in the brackets was asked for as syntax.
  const node = tree.resolve(from, 1);
  if (/^HTML(Tag|Block)$/.test(node.name)) return inTag(state, node.from, from, to);
  const match = state.sliceDoc(from, to);
  const first = tree.resolve(to - match.trimStart().length, 1);
  if (match.trim() && BLOCK_MARK.test(first.name) && !/\p{L}/u.test(match)) return true;
  const within = (range: Range) => range.from < from && to < range.to;
  if (/^(Entity|TaskMarker)$/.test(node.name)) return within(node);
  if (node.name === "Emoji")
    return within(node) && isEmoji(state.sliceDoc(node.from + 1, node.to - 1));
  const quote = state.sliceDoc(from - 2, from) === "[!" && closest(node, /^Blockquote$/);
  if (quote && calloutOf(quote, (a, b) => state.sliceDoc(a, b))?.marks.some(within)) return true;
  return (
    node.to >= to &&
    /^(URL|LinkTitle)$/.test(node.name) &&
    /^(Link|Image)$/.test(node.parent?.name ?? "") &&
    node.parent?.getChildren("LinkMark").some((mark, index) => index === 2 && mark.to <= from) ===
      true
  );
}

/** A space also stands for a line wrap, with the margin that follows it. */
const phrase = (sought: string) =>
  sought.normalize().replace(/./gsu, (character) => {
    if (character === " ") return "(?: ?\\r?\\n[ \\t>]*|[^\\S\\r\\n\\t])";
    const forms = new Set([character, character.normalize("NFD")]);
    return `(?:${[...forms].map((form) => form.replace(/[$(-+.?[-^{-}]/, "\\$&")).join("|")})`;
  });

/** Whether each line break in a range is hidden in a paragraph that flows. */
function flows(state: EditorState, from: number, to: number): boolean {
  for (let line = state.doc.lineAt(to); line.from > from; line = state.doc.line(line.number - 1))
    if (!state.facet(flowsOn).some((isJoined) => isJoined(state, line))) return false;
  return true;
}

/**
 * The search takes characters apart to compare them, so that 주 is found in 준. Such a match is
 * reported as all of 준, and gives itself away by being longer than what was sought.
 */
function wholeCharacters(query: SearchQuery, withHidden = false): SearchQuery {
  const { length } = fold(query.search);
  const isPhrase = !query.regexp && /\S \S/.test(query.search);
  const test: SearchQuery["test"] = (match, state, from, to) =>
    (isPhrase ? flows(state, from, to) : query.regexp || fold(match).length === length) &&
    isBoundary(state, from) &&
    isBoundary(state, to) &&
    (withHidden || !isHidden(state, from, to));
  // CodeMirror would read the `\t` of `\theta` as a tab.
  const asked = new SearchQuery({ ...query, literal: !query.regexp, test });
  if (!isPhrase) return asked;
  // The panel shows what was typed, which it reads from `spec`. These two are how a query is run.
  const pattern = new SearchQuery({
    ...asked,
    regexp: true,
    search: phrase(query.search),
    replace: query.replace.replaceAll("$", "$$$$"),
  }) as SearchQuery & { create(): Record<string | symbol, () => unknown> };
  return Object.assign(asked, {
    create: () =>
      new Proxy(pattern.create(), {
        get: (runner, name) => (name === "spec" ? asked : runner[name]?.bind(runner)),
      }),
    getCursor: pattern.getCursor.bind(pattern),
  });
}

const MOST_COUNTED = 10_000;
const COUNT_DELAY_MS = 120;
/** A screen reader is told the count once the keys have paused for this long. */
const SAY_AFTER_MS = 600;
const USED = ["select.search", "input.replace"];

function tally(state: EditorState): string {
  const query = getSearchQuery(state);
  if (!query.valid) return query.search ? "Not a valid regexp" : "";
  const { main } = state.selection;
  const cursor = wholeCharacters(query, true).getCursor(state);
  let [shown, unseen, current] = [0, 0, 0];
  for (let match = cursor.next(); !match.done; match = cursor.next()) {
    const { from, to } = match.value;
    if (shown + unseen === MOST_COUNTED)
      return `More than ${MOST_COUNTED.toLocaleString("en")} matches`;
    if (isHidden(state, from, to)) unseen++;
    else if (++shown && from === main.from && to === main.to) current = shown;
  }
  const total = shown.toLocaleString("en");
  const found = current
    ? `${current} of ${total}`
    : `${total} ${shown === 1 ? "match" : "matches"}`;
  return unseen ? `${found} (${unseen} skipped in hidden markup)` : found;
}

/** Says in the panel how many matches there are. Counting reads the whole text, so it waits. */
const counter = ViewPlugin.define((view) => {
  const label = h("span", { class: "find-count" });
  const sayLater = debounce(SAY_AFTER_MS, () => {
    if (label.isConnected && label.textContent) announce(label.textContent);
  });
  let timer: number | undefined;
  /** The person has searched, stepped or replaced since the last count. */
  let wanted = false;
  const show = () => {
    timer = undefined;
    if (!label.isConnected)
      view.dom.querySelector(".cm-search [name=word]")?.parentElement?.after(label);
    const text = tally(view.state);
    if (label.textContent !== text) label.textContent = text;
    if (wanted) sayLater();
    wanted = false;
  };
  return {
    update({ state, startState, docChanged, selectionSet, transactions }: ViewUpdate) {
      if (!searchPanelOpen(state)) return;
      const asked = getSearchQuery(state) !== getSearchQuery(startState);
      wanted ||= asked || transactions.some((tr) => USED.some((event) => tr.isUserEvent(event)));
      if (asked || docChanged || selectionSet || !searchPanelOpen(startState)) {
        // A long text is counted less often, so that typing in it stays quick.
        timer ??= setTimeout(show, COUNT_DELAY_MS + state.doc.length / 1000);
      }
    },
    destroy: () => clearTimeout(timer),
  };
});

/** Whether a replacement came after the last change to the panel's fields. */
const justReplaced = StateField.define({
  create: () => false,
  update: (replaced, tr) =>
    tr.isUserEvent("input.replace") ||
    (replaced && getSearchQuery(tr.state).eq(getSearchQuery(tr.startState))),
});

/** In the panel, these keys act on the text, unless a field is what was last typed in. */
function inPanel(key: string, command: Command) {
  const run: Command = (view) =>
    (view.state.field(justReplaced) || !document.activeElement?.matches(".cm-textfield")) &&
    command(view);
  return { key, run, scope: "search-panel" };
}

export function find(undo: Command, redo: Command): Extension {
  return [
    search({
      top: true,
      literal: true,
      scrollToMatch: reveal,
    }),
    EditorState.transactionExtender.of(({ effects, reconfigured, startState }) => {
      const asked = effects.findLast((effect) => effect.is(setSearchQuery))?.value;
      // Switching to the source or back changes what is hidden, and so what matches.
      const again = reconfigured && searchPanelOpen(startState) && getSearchQuery(startState);
      const query = asked ?? again;
      return query ? { effects: setSearchQuery.of(wholeCharacters(query)) } : null;
    }),
    counter,
    keymap.of(searchKeymap),
    justReplaced,
    keymap.of([inPanel("Mod-z", undo), inPanel("Mod-Shift-z", redo), inPanel("Mod-y", redo)]),
  ];
}
