// The path that an upload will have. The server works out the same one, from the same cases.

const STEM_LENGTH = 40;
const HASH_LENGTH = 12;
const EXTENSION = /\.[A-Za-z0-9]{1,10}$/;

export function uploadPath(fileName: string, hash: string): string {
  const name = fileName.normalize("NFC").split(/[/\\]/).at(-1) ?? "";
  const [extension = ""] = EXTENSION.exec(name) ?? [];
  const words = name.replace(EXTENSION, "").match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  const stem = [...words.join("-")].slice(0, STEM_LENGTH).join("").replace(/-$/, "");
  return `attachments/${stem || "file"}-${hash.slice(0, HASH_LENGTH)}${extension.toLowerCase()}`;
}

/** The name that a download is given. */
export const nameIn = (path: string) =>
  path.replace(/.*\//, "").replace(/-[0-9a-f]{12}(?=\.[^.]*$|$)/, "");
