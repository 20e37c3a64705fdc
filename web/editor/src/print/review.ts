// The open comments and suggestions, as a list for the end of the paper. The server's
// `export/review.py` writes the same.
import { characterStart } from "../lib/characters";
import type { Mark, OpenMark, Reply } from "../lib/marks";
import { displayName } from "../lib/people";
import { h } from "../text/nodes";

/** Characters of the line, on each side of a mark. */
const AROUND = 60;

const caption = (words: string) => h("p", { class: "caption" }, words);
const quoted = (...parts: (Node | string)[]) => h("blockquote", { dir: "auto" }, ...parts);

function marked({ kind, content }: Mark, words: string): (Node | string)[] {
  if (kind === "comment") return [h("mark", {}, words)];
  return [kind === "insert" ? words : h("del", {}, words), content ? h("ins", {}, content) : ""];
}

function place(text: string, { mark, from, to, sound }: OpenMark): Node[] {
  if (!mark.anchor) return [caption("On the whole document")];
  if (!sound) return [quoted(...marked(mark, mark.source)), caption("The text has changed since.")];
  const first = from > AROUND ? characterStart(text, from - AROUND) : 0;
  const last = to + AROUND < text.length ? characterStart(text, to + AROUND) : text.length;
  const before = `${first > 0 ? "…" : ""}${text.slice(first, from)}`.split("\n").at(-1);
  const [after] = `${text.slice(to, last)}${last < text.length ? "…" : ""}`.split("\n");
  return [quoted(before ?? "", ...marked(mark, text.slice(from, to)), after ?? "")];
}

function said({ by, authorKind, text = "" }: Mark | Reply): Node {
  const name = h("b", {}, h("bdi", {}, displayName(by)), authorKind === "agent" ? " (agent)" : "");
  return h("p", {}, name, " ", h("bdi", {}, text));
}

export function addOpenMarks(paper: HTMLElement, text: string, marks: OpenMark[]): void {
  if (marks.length === 0) return;
  const list = h("ol", {});
  for (const each of marks) {
    const thread = [each.mark, ...(each.mark.replies ?? [])].map(said);
    list.append(h("li", {}, ...place(text, each), ...thread));
  }
  const heading = h("h2", {}, "Open comments and suggestions");
  paper.append(h("section", { class: "open-marks" }, heading, list));
}
