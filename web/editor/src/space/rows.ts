// The tree as the rows that show. Folders are not stored: one exists while something is in it.
import type { Entry } from "./api";
import { folderOf, nameOf } from "./paths";

export interface Item {
  path: string;
  name: string;
  /** A folder has none. */
  entry?: Entry;
  /** Of a folder, those of all that is in it. */
  marks: number;
  children: Item[];
}

export interface Row {
  item: Item;
  level: number;
  /** Among its siblings, from 1. */
  position: number;
  siblings: number;
}

const { compare } = new Intl.Collator(undefined, { numeric: true });

/** Folders come first, and `2` before `10`. */
export function treeOf(entries: Entry[]): Item[] {
  const top: Item = { path: "", name: "", marks: 0, children: [] };
  const folders = new Map([["", top]]);
  const add = (path: string, entry?: Entry): Item => {
    const item = { path, name: nameOf(path), entry, marks: 0, children: [] };
    if (!entry) folders.set(path, item);
    (folders.get(folderOf(path)) ?? add(folderOf(path))).children.push(item);
    return item;
  };
  for (const entry of entries) add(entry.path, entry);
  const finish = (item: Item): number => {
    item.children.sort((a, b) => Number(!b.entry) - Number(!a.entry) || compare(a.name, b.name));
    item.marks = item.children.reduce((sum, child) => sum + finish(child), 0);
    item.marks += item.entry?.openMarks ?? 0;
    return item.marks;
  };
  finish(top);
  return top.children;
}

export function rowsOf(items: Item[], isOpen: (folder: string) => boolean, level = 1): Row[] {
  return items.flatMap((item, index) => {
    const row = { item, level, position: index + 1, siblings: items.length };
    return item.entry || !isOpen(item.path)
      ? row
      : [row, ...rowsOf(item.children, isOpen, level + 1)];
  });
}

/** Compares two paths as the tree orders them. */
export function treeOrder({ path: a }: { path: string }, { path: b }: { path: string }): number {
  const [left, right] = [a.split("/"), b.split("/")];
  const at = left.findIndex((part, index) => part !== right[index]);
  if (at < 0) return left.length - right.length;
  const isFolder = (parts: string[]) => Number(parts.length > at + 1);
  return isFolder(right) - isFolder(left) || compare(left[at] ?? "", right[at] ?? "");
}
