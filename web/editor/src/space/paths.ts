// Paths in a space. They have no slash at either end, and the top folder is "".

export const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const joined = (folder: string, name: string) => (folder ? `${folder}/${name}` : name);

export const isWithin = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);

/** The folders that hold a path, outermost first. */
export function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(1).map((_part, index) => parts.slice(0, index + 1).join("/"));
}

/** What a person typed, without stray spaces and slashes. The server judges the rest. */
export function tidied(typed: string): string {
  const parts = typed.split("/").map((part) => part.trim());
  return parts.filter(Boolean).join("/");
}

export const isMarkdown = (path: string) => /\.(md|markdown|mdown|mkd|mdx)$/i.test(path);

export const asDocument = (path: string) => (isMarkdown(path) ? path : `${path}.md`);
export const withoutEnding = (path: string) => path.replace(/\.md$/i, "");

/** How the document at `source` names `target`, as the address of a markdown link. */
export function addressOf(source: string, target: string): string {
  const [from, to] = [source.split("/").slice(0, -1), target.split("/")];
  while (from.length > 0 && to.length > 1 && from[0] === to[0]) {
    from.shift();
    to.shift();
  }
  const path = [...from.map(() => ".."), ...to].join("/");
  const escaped = (sign: string) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  return path.replace(/[ %#?:()<>&|]/g, escaped);
}
