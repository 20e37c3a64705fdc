// What a document's labels stand for: its link definitions, and the numbers of its footnotes.
import { IterMode, type SyntaxNode, type Tree } from "@lezer/common";

export type Read = (from: number, to: number) => string;

export interface Labels {
  links: Map<string, string>;
  /** Numbered in the order of their first use, and then those that nothing uses. */
  notes: Map<string, number>;
}

export const labelKey = (label: string) =>
  label.trim().replace(/\s+/g, " ").toLowerCase().toUpperCase();

/** Of a reference to a footnote, or of the label that starts one. */
export const noteKey = (node: SyntaxNode, read: Read) =>
  labelKey(read(node.from + 2, node.to).replace(/\]:?$/, ""));

const addressIn = (url: SyntaxNode, read: Read) => read(url.from, url.to).replace(/^<(.*)>$/, "$1");

export function labelsIn(tree: Tree, read: Read): Labels {
  const links = new Map<string, string>();
  const defined = new Set<string>();
  const mode = IterMode.IgnoreMounts;
  tree.iterate({
    mode,
    enter(cursor) {
      if (cursor.name === "FootnoteLabel") defined.add(noteKey(cursor.node, read));
      if (cursor.name !== "LinkReference") return cursor.type.is("BlockContext");
      const [label, url] = [cursor.node.getChild("LinkLabel"), cursor.node.getChild("URL")];
      const key = label ? labelKey(read(label.from + 1, label.to - 1)) : "";
      if (url && !links.has(key)) links.set(key, addressIn(url, read));
      return false;
    },
  });
  const used = new Set<string>();
  for (const cursor = tree.cursor(mode); defined.size && cursor.next(); ) {
    const key = cursor.name === "FootnoteRef" && noteKey(cursor.node, read);
    if (key && defined.has(key)) used.add(key);
  }
  const order = [...new Set([...used, ...defined])];
  return { links, notes: new Map(order.map((key, index) => [key, index + 1])) };
}

/** Undefined for brackets that are not a link at all. */
export function targetOf(link: SyntaxNode, read: Read, labels: () => Labels): string | undefined {
  const [open, close, paren] = link.getChildren("LinkMark");
  if (!open || !close) return undefined;
  if (paren) {
    const url = link.getChildren("URL").find((child) => child.from >= paren.to);
    return url ? addressIn(url, read) : "";
  }
  const label = link.getChild("LinkLabel");
  const name = (label && read(label.from + 1, label.to - 1)) || read(open.to, close.from);
  return labels().links.get(labelKey(name));
}
