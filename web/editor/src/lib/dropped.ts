// Files that were dropped or pasted, and why one cannot be read as text.

export interface Dropped {
  file: File;
  isFolder: boolean;
}

/** Only during its event, after which the browser empties the transfer. */
export function droppedIn(transfer: DataTransfer | null): Dropped[] {
  return [...(transfer?.items ?? [])].flatMap((item) => {
    const file = item.getAsFile();
    return file ? { file, isFolder: item.webkitGetAsEntry()?.isDirectory ?? false } : [];
  });
}

const COPY_IT = "not markdown. Open it, copy what it shows, and paste that into a document.";
const KINDS: [RegExp, string][] = [
  [/\.docx?$/i, `It is a Word document, ${COPY_IT}`],
  [/\.(odt|rtf|pages)$/i, `It is a word processor's file, ${COPY_IT}`],
  [/\.(xlsx?|ods|numbers)$/i, `It is a spreadsheet, ${COPY_IT}`],
  [/\.pdf$/i, `It is a PDF, ${COPY_IT}`],
];

const SAMPLE_BYTES = 8192;

/** Undefined for a file that can be. */
export async function whyNotText({ file, isFolder }: Dropped): Promise<string | undefined> {
  if (isFolder) return "It is a folder. Drop a markdown file from inside it.";
  const known = KINDS.find(([ending]) => ending.test(file.name));
  if (known) return known[1];
  if (file.type.startsWith("image/")) return "It is a picture, not text.";
  try {
    const bytes = new Uint8Array(await file.slice(0, SAMPLE_BYTES).arrayBuffer());
    const isUtf16 = bytes[0] !== bytes[1] && bytes.subarray(0, 2).every((byte) => byte >= 0xfe);
    return !isUtf16 && bytes.includes(0) ? "It is not a text file." : undefined;
  } catch {
    return "The browser cannot read it. It may have been moved, or be closed to you.";
  }
}
