// Between two Chinese or Japanese characters a line wrap stands for no space. The engine's
// tokens.py has the same rule.
import type { Read } from "./labels";

export const UNSPACED =
  "[\\u2e80-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff\\uff00-\\uff9f\\u{20000}-\\u{3ffff}]";

const BEFORE = new RegExp(`${UNSPACED}[ *_~\`]*\\r?$`, "u");
const AFTER = new RegExp(`^[\\s>]*[*_~\`[]*${UNSPACED}`, "u");

/** Of the LF at this position. */
export const joinsWords = (read: Read, at: number) =>
  BEFORE.test(read(Math.max(0, at - 8), at)) && AFTER.test(read(at + 1, at + 80));

/** Plain text of a paragraph, without such wraps. */
export const unwrapped = (read: Read, from: number, to: number) =>
  read(from, to).replace(/ ?\r?\n[ \t]*/g, (wrap, at) =>
    joinsWords(read, from + at + wrap.indexOf("\n")) ? "" : wrap,
  );
