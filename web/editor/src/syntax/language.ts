import { commonmarkLanguage, pasteURLAsLink } from "@codemirror/lang-markdown";
import {
  HighlightStyle,
  Language,
  LanguageDescription,
  LanguageSupport,
  ParseContext,
  StreamLanguage,
  type StreamParser,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { highlightCode, tags } from "@lezer/highlight";

import { parseCode } from "@lezer/markdown";
import { writingKeys } from "../commands/formatting";
import { dialect } from "../markdown/dialect";
import { Reparser } from "../markdown/reparse";

import { type Child, h } from "../text/nodes";
import { colours } from "./colours";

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

const CODE_LANGUAGES = [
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

const highlighting = HighlightStyle.define([
  { tag: tags.heading, class: "tok-heading" },
  { tag: tags.strong, class: "tok-strong" },
  { tag: tags.emphasis, class: "tok-emphasis" },
  { tag: tags.strikethrough, class: "tok-strike" },
  { tag: [tags.processingInstruction, tags.contentSeparator, tags.labelName], class: "tok-syntax" },
  { tag: [tags.comment, tags.meta], class: "tok-comment" },
  { tag: [tags.keyword, tags.tagName, tags.deleted], class: "tok-keyword" },
  { tag: [tags.string, tags.regexp, tags.inserted], class: "tok-string" },
  { tag: [tags.number, tags.bool, tags.null, tags.atom], class: "tok-number" },
  {
    tag: [tags.typeName, tags.propertyName, tags.definition(tags.variableName)],
    class: "tok-name",
  },
]);

function codeParser(info: string) {
  const name = /^\S*/.exec(info)?.[0] ?? "";
  const found = LanguageDescription.matchLanguageName(CODE_LANGUAGES, name, false);
  return found && (found.support?.language.parser ?? ParseContext.getSkippingParser(found.load()));
}

const markdown = dialect();
const parser = dialect(parseCode({ codeParser }));

/** Markdown that is not in the document, in the document's colours. */
export function highlighted(text: string): Child[] {
  const parts: Child[] = [];
  const add = (piece: string, classes: string) =>
    parts.push(classes ? h("span", { class: classes }, piece) : piece);
  highlightCode(text, markdown.parse(text), highlighting, add, () => parts.push("\n"));
  return parts;
}

export const language: Extension = [
  new Language(commonmarkLanguage.data, new Reparser(parser), [], "markdown"),
  writingKeys,
  pasteURLAsLink,
  colours(highlighting),
];
