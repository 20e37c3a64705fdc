import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Heading {
  level: number;
  text: string;
  /** Where its first line ends. */
  end: number;
}

const PARSE_BUDGET_MS = 500;

export function headingLevel(nodeName: string): number {
  return Number(/^(?:ATX|Setext)Heading(\d)$/.exec(nodeName)?.[1] ?? 0);
}

export function headings(state: EditorState): Heading[] {
  const tree = ensureSyntaxTree(state, state.doc.length, PARSE_BUDGET_MS) ?? syntaxTree(state);
  const found: Heading[] = [];
  for (let block = tree.topNode.firstChild; block; block = block.nextSibling) {
    const level = headingLevel(block.name);
    if (!level) continue;
    let text = "";
    let at = block.from;
    block.cursor().iterate((node) => {
      if (!/Mark$|^URL$|^LinkTitle$/.test(node.name)) return;
      text += state.sliceDoc(at, node.from);
      at = node.to;
    });
    text = (text + state.sliceDoc(at, block.to)).trim();
    if (text) found.push({ level, text, end: state.doc.lineAt(block.from).to });
  }
  return found;
}
