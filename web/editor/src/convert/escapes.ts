// Keeps text from being read as markdown's syntax.

/** A bare address is matched first and left alone, since a backslash would become part of it. */
const SYNTAX =
  /(https?:\/\/[^\s<>*`[\]\\]+)|[\\*`[\]~]|<(?=\S|$)|&(?=#?\w+;)|(?<![\p{L}\p{N}])(?:_|:(?=[\w+-]+:))|_(?![\p{L}\p{N}])/gu;

export function escaped(text: string): string {
  return text.replace(SYNTAX, (sign, address) => address ?? `\\${sign}`);
}

/** A line of a paragraph that would otherwise begin a heading, a list, a quote or a table. */
export function escapeStart(line: string): string {
  return line
    .replace(/^(?=#+(\s|$)|[-+*](\s|$)|[>|]|[-=:][-=:|\s]*$|:::|!!!|\?\?\?|\+\+\+)/, "\\")
    .replace(/^(\d+)(?=[.)](\s|$))/, "$1\\");
}

/** More of `sign` than the text has in a row, and at least `least`. */
export function longerThanIn(text: string, least: number, sign = "`"): string {
  let length = least;
  for (const [run] of text.matchAll(new RegExp(`${sign}+`, "g"))) {
    length = Math.max(length, run.length + 1);
  }
  return sign.repeat(length);
}

export function codeSpan(code: string): string {
  const marker = longerThanIn(code, 1);
  const space = /^`|`$/.test(code) ? " " : "";
  return code && marker + space + code + space + marker;
}

/** Every line but the first gets the prefix, and a blank one gets no trailing space. */
export function continued(text: string, prefix: string): string {
  return text.replace(/\n(?=(\n)?)/g, (_, blank) => `\n${blank ? prefix.trimEnd() : prefix}`);
}
