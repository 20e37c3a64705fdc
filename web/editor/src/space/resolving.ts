// Where a link leads. The server has the same rule, held to the same cases.
import { decoded, isElsewhere, pathOf } from "../attachments/addresses";
import { folderOf, nameOf } from "./paths";

/** What an address may leave out, in the order in which they are tried. */
const ENDINGS = ["", ".md", "/README.md", "/index.md"];

const keyOf = (path: string) => path.normalize("NFC").toLowerCase();
const depthOf = (path: string) => path.split("/").length;

/** A path that is written in the document at `source`. Undefined if it climbs out of the space. */
export function fromTop(source: string, path: string): string | undefined {
  const parts: string[] = [];
  for (const part of `${/^[/\\]/.test(path) ? "" : folderOf(source)}/${path}`.split(/[/\\]/)) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** What an address in the document at `source` spells, whether or not anything is there. */
export function spelledBy(source: string, address: string): string | undefined {
  if (isElsewhere(address)) return undefined;
  // `pathOf` gives nothing for a folder that is named by dots and slashes alone.
  const path = pathOf(address) ?? decoded(address.trim().replace(/[?#].*/s, ""));
  return path ? fromTop(source, path) : undefined;
}

/** `link` is what is between the brackets. In a table, its bar has a backslash before it. */
export function wikiParts(link: string): { name: string; headings: string[] } {
  const [name = "", ...headings] = link.replace(/\\?\|.*/s, "").split("#");
  return { name: name.trim(), headings };
}

/** A space's documents and files. No two of their paths differ only by case. */
export class Paths {
  private byKey = new Map<string, string>();
  private byName = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) {
      const key = keyOf(path);
      this.byKey.set(key, path);
      const namesakes = this.byName.get(nameOf(key));
      if (namesakes) namesakes.push(key);
      else this.byName.set(nameOf(key), [key]);
    }
  }

  atAddress(source: string, address: string): string | undefined {
    if (address.trim().startsWith("#")) return source;
    const path = spelledBy(source, address);
    if (path === undefined) return undefined;
    return ENDINGS.map((ending) => this.at((path + ending).replace(/^\//, ""))).find(Boolean);
  }

  /** For a wiki link or an embed. */
  named(source: string, link: string): string | undefined {
    const { name, headings } = wikiParts(link);
    if (!name) return headings.length > 0 ? source : undefined;
    const isPlaced = /^\.{0,2}\//.test(name);
    const find = (path: string) =>
      this.at(fromTop(source, path)) ?? (isPlaced ? undefined : this.shortest(fromTop("", path)));
    return find(name) ?? find(`${name}.md`);
  }

  private at(path: string | undefined): string | undefined {
    return path ? this.byKey.get(keyOf(path)) : undefined;
  }

  private shortest(path: string | undefined): string | undefined {
    const end = keyOf(path ?? "");
    const keys = this.byName.get(nameOf(end))?.filter((key) => `/${key}`.endsWith(`/${end}`));
    const order = (a: string, b: string) =>
      depthOf(a) - depthOf(b) || [...a].length - [...b].length || (a < b ? -1 : 1);
    return this.at(keys?.sort(order)[0]);
  }
}
