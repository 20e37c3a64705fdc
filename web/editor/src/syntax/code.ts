// The languages whose code is coloured, and the colours. It needs no page.
import {
  HighlightStyle,
  LanguageDescription,
  LanguageSupport,
  StreamLanguage,
  type StreamParser,
} from "@codemirror/language";
import { highlightCode, tags } from "@lezer/highlight";
import { escaped } from "../lib/escape";

const LONGEST = 100_000;

/** Each grammar is fetched when a fence first names it. */
function code(names: string, parser: () => Promise<StreamParser<unknown>>): LanguageDescription {
  return LanguageDescription.of({
    name: names,
    alias: names.split(" "),
    load: async () => new LanguageSupport(StreamLanguage.define(await parser())),
  });
}

const clike = () => import("@codemirror/legacy-modes/mode/clike");
const script = () => import("@codemirror/legacy-modes/mode/javascript");

export const CODE_LANGUAGES = [
  code("c h", async () => (await clike()).c),
  code("cpp c++", async () => (await clike()).cpp),
  code("csharp cs", async () => (await clike()).csharp),
  code("java", async () => (await clike()).java),
  code("kotlin kt", async () => (await clike()).kotlin),
  code("javascript js jsx", async () => (await script()).javascript),
  code("typescript ts tsx", async () => (await script()).typescript),
  code("json jsonc", async () => (await script()).json),
  code("css", async () => (await import("@codemirror/legacy-modes/mode/css")).css),
  code("diff patch", async () => (await import("@codemirror/legacy-modes/mode/diff")).diff),
  code("go", async () => (await import("@codemirror/legacy-modes/mode/go")).go),
  code("html xml svg", async () => (await import("@codemirror/legacy-modes/mode/xml")).xml),
  code("python py", async () => (await import("@codemirror/legacy-modes/mode/python")).python),
  code("ruby rb", async () => (await import("@codemirror/legacy-modes/mode/ruby")).ruby),
  code("rust rs", async () => (await import("@codemirror/legacy-modes/mode/rust")).rust),
  code(
    "shell sh bash zsh",
    async () => (await import("@codemirror/legacy-modes/mode/shell")).shell,
  ),
  code("sql", async () => (await import("@codemirror/legacy-modes/mode/sql")).standardSQL),
  code("toml", async () => (await import("@codemirror/legacy-modes/mode/toml")).toml),
  code("yaml yml", async () => (await import("@codemirror/legacy-modes/mode/yaml")).yaml),
];

export const highlighting = HighlightStyle.define([
  { tag: tags.heading, class: "tok-heading" },
  { tag: tags.strong, class: "tok-strong" },
  { tag: tags.emphasis, class: "tok-emphasis" },
  { tag: tags.strikethrough, class: "tok-strike" },
  { tag: [tags.processingInstruction, tags.contentSeparator, tags.labelName], class: "tok-syntax" },
  { tag: [tags.comment, tags.meta], class: "tok-comment" },
  { tag: [tags.keyword, tags.tagName], class: "tok-keyword" },
  { tag: tags.deleted, class: "tok-deleted" },
  { tag: [tags.string, tags.regexp, tags.inserted], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "tok-number" },
  {
    tag: [tags.typeName, tags.propertyName, tags.definition(tags.variableName)],
    class: "tok-name",
  },
]);

/** `info` is what follows a fence. */
export const grammarOf = (info: string) =>
  LanguageDescription.matchLanguageName(CODE_LANGUAGES, /^\S*/.exec(info)?.[0] ?? "", false);

/** As HTML. It is plain if its grammar has not been fetched, or if it is very long. */
export function colouredCode(code: string, info: string): string {
  const parser = grammarOf(info)?.support?.language.parser;
  if (!parser || code.length > LONGEST) return escaped(code);
  const parts: string[] = [];
  const add = (piece: string, classes: string) =>
    parts.push(classes ? `<span class="${classes}">${escaped(piece)}</span>` : escaped(piece));
  try {
    highlightCode(code, parser.parse(code), highlighting, add, () => parts.push("\n"));
  } catch {
    // A grammar gives up on some texts by throwing, or runs out of stack.
    return escaped(code);
  }
  return parts.join("");
}
