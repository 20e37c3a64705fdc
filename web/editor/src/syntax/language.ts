import { commonmarkLanguage } from "@codemirror/lang-markdown";
import { Language, ParseContext } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { highlightCode } from "@lezer/highlight";

import { parseCode } from "@lezer/markdown";
import { writingKeys } from "../commands/formatting";
import { dialect } from "../markdown/dialect";
import { Reparser } from "../markdown/reparse";

import { type Child, h } from "../text/nodes";
import { grammarOf, highlighting } from "./code";
import { colours } from "./colours";

function codeParser(info: string) {
  const found = grammarOf(info);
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
  colours(highlighting),
];
