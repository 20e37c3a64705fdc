// The outline, and the places that a link which starts with `#` can lead to.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { IterMode, type SyntaxNode, type Tree } from "@lezer/common";
import { attribute, markup } from "../markdown/html";
import { noteKey } from "../markdown/labels";
import { headingIds, headingLevel, looseId, shownText } from "../markdown/shown";
import { sourceOf } from "./source";

export interface Heading {
  level: number;
  text: string;
  /** Where its first line ends. */
  end: number;
}

const PARSE_BUDGET_MS = 500;

const wholeTree = (state: EditorState) =>
  ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS) ?? syntaxTree(state);

export function headings(state: EditorState): Heading[] {
  const source = sourceOf(state);
  const found: Heading[] = [];
  for (let block = wholeTree(state).topNode.firstChild; block; block = block.nextSibling) {
    const level = headingLevel(block.name);
    if (!level) continue;
    // A heading of nothing but tags is known by its source.
    const written = source.read(block.from, block.to).replace(/^[#\s]+/, "");
    const text = shownText(block, source).trim() || written.trim();
    if (text) found.push({ level, text, end: state.doc.lineAt(block.from).to });
  }
  return found;
}

interface Places extends Record<"exact" | "alike", Map<string, number>> {
  titles: SyntaxNode[];
}

const known = new WeakMap<Tree, Places>();

function placesIn(state: EditorState, tree: Tree): Places {
  const source = sourceOf(state);
  const titles: SyntaxNode[] = [];
  const named: [id: string, at: number][] = [];
  tree.iterate({
    mode: IterMode.IgnoreMounts,
    enter({ name, from, to, node }) {
      if (headingLevel(name)) titles.push(node);
      if (name === "FootnoteLabel") named.push([`^${noteKey(node, source.read)}`, to + 1]);
      if (name !== "HTMLTag" && name !== "HTMLBlock") return;
      for (const tag of markup(source.read(from, to), from)) {
        named.push([attribute(tag, "id") || attribute(tag, "name"), tag.to]);
      }
    },
  });
  const ids = headingIds(titles, source);
  const places = titles.map(({ from }, i) => [ids[i] ?? "", state.doc.lineAt(from).to] as const);
  // The first of a name counts.
  const all = [...places, ...named].filter(([name]) => name).reverse();
  const alike = new Map(all.map(([name, at]) => [looseId(name), at]));
  return { exact: new Map(all), alike, titles };
}

/** Obsidian's `^id`, at the end of a line. */
export function blockNamed(state: EditorState, id: string): number | undefined {
  if (!/^\^[\w-]+$/.test(id)) return undefined;
  const at = state.doc.toString().search(new RegExp(`(?<!\\S)\\${id}[ \\r]*$`, "im"));
  return at < 0 ? undefined : state.doc.lineAt(at).from;
}

/** Obsidian's `A#B` is the first B after A. If A is gone, any B will do. */
function headingBelow(state: EditorState, titles: SyntaxNode[], id: string): number | undefined {
  const source = sourceOf(state);
  const names = titles.map((title) => looseId(shownText(title, source)));
  let at = -1;
  for (const name of id.split("#")) at = names.indexOf(looseId(name), at + 1);
  const title = titles[at];
  return title && state.doc.lineAt(title.from).to;
}

/** Where the heading, the HTML element, the footnote or the block (`^label`) with this id is. */
export function placeNamed(state: EditorState, id: string): number | undefined {
  const tree = wholeTree(state);
  const places = known.get(tree) ?? placesIn(state, tree);
  known.set(tree, places);
  const { exact, alike, titles } = places;
  const place =
    exact.get(id) ??
    (id.startsWith("^")
      ? (blockNamed(state, id) ?? exact.get(id.toUpperCase()))
      : (alike.get(looseId(id)) ??
        (id.includes("#") ? headingBelow(state, titles, id) : undefined)));
  if (place !== undefined) return Math.min(place, state.doc.length);
  return /^(top)?$/i.test(id) ? 0 : undefined;
}
