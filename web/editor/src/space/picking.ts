// The files of a folder that was chosen or dropped, and how they are sent.
import { foldersAbove, nameOf } from "./paths";

export interface Picked {
  path: string;
  file: File;
}

export interface Skipped {
  path: string;
  error: string;
}

export interface Choice {
  files: Picked[];
  skipped: Skipped[];
}

export const UNREADABLE = "The browser cannot read it.";
const BATCH_FILES = 50;
const BATCH_BYTES = 2_000_000;

function whyLeftOut(name: string): string | undefined {
  if (name.startsWith(".")) return "It is hidden.";
  return name === "node_modules" ? "It holds installed packages." : undefined;
}

/** The paths start inside the chosen folder. A folder that is left out is named once. */
export function chosenIn(list: Iterable<File>): Choice {
  const files: Picked[] = [];
  const skipped = new Map<string, Skipped>();
  for (const file of list) {
    const path = file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name;
    const left = [...foldersAbove(path), path].find((each) => whyLeftOut(nameOf(each)));
    if (left) skipped.set(left, { path: left, error: whyLeftOut(nameOf(left)) ?? "" });
    else files.push({ path, file });
  }
  return { files, skipped: [...skipped.values()] };
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return children;
    children.push(...some);
  }
}

/** A lone folder gives what is in it, as when it is chosen. Call it during the drop's event. */
export async function droppedOn({ items }: DataTransfer): Promise<Choice> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const choice: Choice = { files: [], skipped: [] };
  const walk = async (entry: FileSystemEntry, path: string): Promise<unknown> => {
    const error = whyLeftOut(nameOf(path));
    if (error) return choice.skipped.push({ path, error });
    try {
      if (entry.isFile) {
        const file = await new Promise<File>((...ends) =>
          (entry as FileSystemFileEntry).file(...ends),
        );
        return choice.files.push({ path, file });
      }
      for (const child of await childrenOf(entry as FileSystemDirectoryEntry))
        await walk(child, path ? `${path}/${child.name}` : child.name);
    } catch {
      choice.skipped.push({ path: path || entry.name, error: UNREADABLE });
    }
  };
  for (const entry of entries)
    await walk(entry, entries.length === 1 && !entry.isFile ? "" : entry.name);
  return choice;
}

/** Small enough to show progress. A large file goes alone, so that its refusal stops no other. */
export function inBatches(files: Picked[]): Picked[][] {
  const batches: Picked[][] = [];
  let bytes = 0;
  for (const picked of files) {
    const last = batches.at(-1);
    bytes += picked.file.size;
    if (last && last.length < BATCH_FILES && bytes <= BATCH_BYTES) last.push(picked);
    else {
      batches.push([picked]);
      bytes = picked.file.size;
    }
  }
  return batches;
}
