// The values of a spreadsheet's range, from its plain text.

/** Spreadsheets put quotes around a value that has a tab or a line break in it. */
export function gridOf(text: string): string[][] {
  const grid: string[][] = [[]];
  const values = /(?:"(?=(?:[^"\t\n]|"")*[\t\n])((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy;
  for (const [, quoted, bare = "", end] of `${text.replace(/\n$/, "")}\n`.matchAll(values)) {
    grid.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === "\n") grid.push([]);
  }
  return grid.slice(0, -1);
}
