// Keeps a tag that is never closed from applying to the rest of the paper. As in the editor, one
// among words does nothing, and one in a block of HTML ends with that block, or with the element
// around it. The server's `export/unclosed.py` does the same.
import type { Tree } from "@lezer/common";
import { markup, type Tag } from "../markdown/html";
import type { Read } from "../markdown/labels";
import { htmlOf } from "../markdown/shown";

const EMPTY = /^(|br|hr|img|source|wbr)$/;
const ENDS_ITSELF = /^(p|li|d[dt]|t[dhr]|t(body|head|foot)|caption|r[pt])$/;
const HOLDS_BLOCKS = /^(blockquote|details|div|[dou]l|figcaption|figure|h[1-6]|pre|summary|table)$/;
const IS_ANCHOR = /\s(id|name)\s*=/i;
const REACH = 40;

interface Placed extends Tag {
  /** The end of its block of HTML, if it is in one. */
  block?: number;
}

const closes = ({ source }: Tag) => source.startsWith("</");

/** Any heading's closing tag ends any other. */
const kindOf = ({ name }: Tag) => name.replace(/^h[1-6]$/, "h");

/** Each tag of a block of HTML, and those that are alone among words. */
function unpaired(tree: Tree, read: Read): Placed[] {
  const found = new Set<Placed>();
  const holders: Map<string, Tag[]>[] = [];
  tree.iterate({
    enter({ name, from, to, node }) {
      const openers = holders.at(-1);
      holders.push(new Map());
      if (name === "HTMLBlock" || name === "CommentBlock")
        for (const tag of markup(htmlOf(node, read), from)) found.add({ ...tag, block: to });
      const [tag] = name === "HTMLTag" ? markup(read(from, to), from) : [];
      if (tag?.from !== from) return;
      const alike = openers?.get(tag.name) ?? [];
      openers?.set(tag.name, alike);
      const opener = closes(tag) && alike.pop();
      if (opener) found.delete(opener);
      else found.add(tag);
      if (!closes(tag)) alike.push(tag);
    },
    leave: () => void holders.pop(),
  });
  return [...found].filter(({ name }) => !EMPTY.test(name));
}

/** Each is known by its position in the text. */
export class Unclosed {
  /** The opening tags to leave out, and those to close at once. */
  readonly dropped = new Set<number>();
  readonly anchors = new Set<number>();
  /** The closing tags to add in a block of HTML. */
  readonly closers = new Map<number, string>();
  private open: Placed[] = [];
  private counts = new Map<string, number>();

  constructor(tree: Tree, read: Read) {
    for (const tag of unpaired(tree, read)) this.take(tag);
    for (const tag of this.open.reverse())
      if (tag.name !== "div" || !tag.block) this.end(tag, tag.block);
  }

  private count(tag: Tag, by = 0): number {
    const count = (this.counts.get(kindOf(tag)) ?? 0) + by;
    this.counts.set(kindOf(tag), count);
    return count;
  }

  private take(tag: Placed): void {
    if (!tag.block && !HOLDS_BLOCKS.test(tag.name) && !ENDS_ITSELF.test(tag.name)) {
      if (!closes(tag)) this.end(tag);
    } else if (closes(tag)) this.close(tag);
    else {
      if (this.followsItsLike(tag)) this.close(tag);
      this.open.push(tag);
      this.count(tag, 1);
    }
  }

  /** As the second `<li>` of `<li>a<li>b` does, which ends the first. */
  private followsItsLike({ name }: Tag): boolean {
    const near = this.open.slice(-REACH).map((tag) => tag.name);
    const found = near.findLast((other) => other === name || HOLDS_BLOCKS.test(other));
    return ENDS_ITSELF.test(name) && found === name;
  }

  private close(closer: Placed): void {
    while (this.count(closer) > 0) {
      const tag = this.open.pop() as Placed;
      this.count(tag, -1);
      if (kindOf(tag) === kindOf(closer)) return;
      if (!tag.block || !HOLDS_BLOCKS.test(tag.name))
        this.end(tag, tag.block === closer.block ? closer.from : tag.block);
    }
  }

  private end({ name, from, source, block }: Placed, before?: number): void {
    if (ENDS_ITSELF.test(name)) return;
    if (block && before) this.closers.set(before, `${this.closers.get(before) ?? ""}</${name}>`);
    else (IS_ANCHOR.test(source) ? this.anchors : this.dropped).add(from);
  }
}
