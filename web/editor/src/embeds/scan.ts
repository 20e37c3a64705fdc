// Finds the blocks of HTML and the diagrams in a text. A key looks only at what was parsed anew.
import { syntaxTree } from "@codemirror/language";
import type { ChangeDesc, EditorState } from "@codemirror/state";
import { IterMode, type SyntaxNode, Tree } from "@lezer/common";
import { BLOCKS } from "../markdown/elements";
import { PRE_DIAGRAM } from "../markdown/html";
import type { Range } from "../text/anchors";

export interface Found extends Range {
  /** A closer is a tag such as `</td>` at the end of a paragraph. */
  kind: "html" | "diagram" | "closer";
}

const CONTAINERS = /^(|Document|Blockquote|(Bullet|Ordered)List|ListItem|Footnote|Callout)$/;
const MERMAID = /^(?:`{3,}|~{3,})[ \t]*mermaid(?![\w-])/i;

function closersIn(paragraph: Tree, read: (from: number, to: number) => string): Found[] {
  const [found, open]: [Found[], string[]] = [[], []];
  for (const { from, to } of paragraph.topNode.getChildren("HTMLTag")) {
    const [, slash, written = ""] = /^<(\/?)(\w+)/.exec(read(from, to)) ?? [];
    const name = written.toLowerCase();
    if (!BLOCKS.has(name)) continue;
    if (!slash) open.push(name);
    else if (open.includes(name)) open.length = open.lastIndexOf(name);
    else found.push({ kind: "closer", from, to });
  }
  return found;
}

/** A subtree that the parser has kept has kept its text too. Positions count from its start. */
const known = new WeakMap<Tree, Found[]>();

function foundIn(tree: Tree, start: number, state: EditorState): Found[] {
  let found = known.get(tree);
  if (found) return found;
  found = [];
  const { name } = tree.type;
  const read = (from: number, to: number) => state.sliceDoc(start + from, start + to);
  if (name === "HTMLBlock" || name === "CommentBlock") {
    found.push({ kind: "html", from: 0, to: tree.length });
    for (const { 0: all, 1: source, index } of read(0, tree.length).matchAll(PRE_DIAGRAM))
      if (source) found.push({ kind: "diagram", from: index, to: index + all.length });
  } else if (name === "FencedCode" && MERMAID.test(read(0, Math.min(100, tree.length)))) {
    found.push({ kind: "diagram", from: 0, to: tree.length });
  } else if (name === "Paragraph") {
    found = closersIn(tree, read);
  } else if (CONTAINERS.test(name)) {
    for (const [i, child] of tree.children.entries()) {
      const offset = tree.positions[i] ?? 0;
      if (!(child instanceof Tree)) continue;
      for (const { kind, from, to } of foundIn(child, start + offset, state))
        found.push({ kind, from: from + offset, to: to + offset });
    }
  }
  known.set(tree, found);
  return found;
}

export function moved<Item extends Range>(item: Item, changes: ChangeDesc): Item {
  const to = changes.mapPos(item.to, -1);
  const from = Math.min(changes.mapPos(item.from, 1), to);
  return from === item.from && to === item.to ? item : { ...item, from, to };
}

/** What lies past the end of the parsed text stays as it was last seen. */
export function scan(state: EditorState, before: Found[] = []): Found[] {
  const tree = syntaxTree(state);
  const later = before.filter(({ from, to }) => from >= tree.length && from < to);
  return [...foundIn(tree, 0, state), ...later];
}

export function nodeOf(state: EditorState, { from, to }: Found): SyntaxNode | undefined {
  const cursor = syntaxTree(state).cursor(IterMode.IgnoreMounts).moveTo(from, 1);
  while (cursor.to < to && cursor.parent());
  return cursor.from === from && cursor.to === to ? cursor.node : undefined;
}
