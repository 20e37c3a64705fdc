// The YAML or TOML that may open a file. The engine's front_matter.py has the same rule.
import type { MarkdownConfig } from "@lezer/markdown";
import { inputOf, lineAt } from "./internals";

/** It must end within this many characters. */
const REACH = 64_000;

export const OPENS = /^\ufeff?(---|\+\+\+)[ \t\r]*$/;
const CLOSES = { "---": /^(---|\.\.\.)[ \t]*\r?$/, "+++": /^\+\+\+[ \t]*\r?$/ };
const ENTRY = /^ *(?:"[^"]*" *|'[^']*' *|[^ \t\r#>*[`|:-][^:]*(?::[^ \t\r:]+)*):(?:[ \t\r]|$)/;
const REMARK = /^[ \t\r]*(#|$)/;

/** A rule with prose under it looks much the same, so every line must be one that a mapping has. */
function isMapping(lines: string[]): boolean {
  const said = lines.filter((line) => !REMARK.test(line));
  return (
    /[^ \t\r]/.test(lines[0] ?? "") &&
    ENTRY.test(said[0] ?? "") &&
    said.every((line) => /^[ \t\]}-]/.test(line) || ENTRY.test(line))
  );
}

export const frontMatter: MarkdownConfig = {
  defineNodes: [{ name: "FrontMatter", block: true }],
  parseBlock: [
    {
      name: "FrontMatter",
      before: "IndentedCode",
      parse(context, line) {
        if (context.lineStart > 0 || line.basePos > 0) return false;
        const fence = OPENS.exec(line.text)?.[1] as keyof typeof CLOSES | undefined;
        const lines: string[] = [];
        let [to, size] = [line.text.length, line.text.length];
        while (fence && to < inputOf(context).length && size <= REACH) {
          const text = lineAt(context, to + 1);
          to += text.length + 1;
          size += [...text.slice(0, 2 * REACH)].length + 1;
          if (!CLOSES[fence].test(text)) lines.push(text);
          else if (size - Number(text.endsWith("\r")) > REACH) break;
          else if (fence === "---" && lines.length && !isMapping(lines)) break;
          else {
            while (context.lineStart < to) context.nextLine();
            context.addElement(context.elt("FrontMatter", 0, to));
            return true;
          }
        }
        // A byte order mark is not part of the first line's markdown.
        if (line.next !== 0xfeff) return false;
        line.moveBase(1);
        return null;
      },
    },
  ],
};
