// How Temml is called, in the editor, on paper and for the server's export. It needs no page.
import type { Options } from "temml";

const LONGEST = 10_000;

/** Without its dollars, and the marks of the quote that it lies in. */
export const texOf = (source: string) =>
  source.replace(/^\$\$?`?|`?\$\$?$/g, "").replace(/\n[ \t>]*/g, "\n");

/** Throws for a formula that is too long. */
export function optionsFor(tex: string, display: boolean): Options {
  if (tex.length > LONGEST) throw new Error(`It is longer than ${LONGEST} characters.`);
  // Without `trust`, no command can add a link, a class or a style.
  const limits = { maxExpand: 1000, trust: false };
  return { displayMode: display, throwOnError: true, maxSize: [50, 500], ...limits };
}

export const faultOf = (error: unknown): string =>
  (error as Error).message.split(/ at (?:position|end)|\n/)[0]?.trim() || "Error";
