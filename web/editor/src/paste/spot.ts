// What kind of place the selection is in, as far as a paste cares.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import type { EditorState, Line, TransactionSpec } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import type { Surroundings } from "../convert/content";
import { cellAt, endOf, type Place, RULE } from "../structure/grid";
import { isAmongWords } from "../structure/html";
import type { Range } from "../text/anchors";

const PARSE_MS = 500;
/** No inline markup is read across more characters than this. */
const NEAR = 16_000;
const MARKERS = /^(?:[ \t]*(?:>|\[\^[^[\]]+\]:|(?:[-+*]|\d{1,9}[.)])(?=[ \t])))*[ \t]*/;
const VERBATIM = /^(FencedCode|CodeBlock|FrontMatter|HTMLBlock|CommentBlock|LinkReference)$/;
const VERBATIM_INLINE = /^(InlineCode|Autolink|HTMLTag|Comment|Maths)$/;
const STYLES: Record<string, string> = {
  StrongEmphasis: "bold",
  Emphasis: "italic",
  Strikethrough: "strike",
  Link: "link",
  Image: "link",
};

/** What keeps a later line in the quotes, list items and footnote that these markers open. */
export const marginAfter = (markers: string) =>
  markers.replace(/\[.*\]:[ \t]*/, "    ").replace(/[^>\s]/g, " ");

export class Spot {
  readonly from: number;
  readonly to: number;
  readonly line: Line;
  /** The quote marks, list markers and indentation that the line has before the selection. */
  readonly markers: string;
  /** Code, an address or other source, where text goes in as it is. */
  readonly verbatim: SyntaxNode | undefined;
  readonly cell: Place | undefined;
  readonly heading: SyntaxNode | undefined;
  /** The emphasis and links around the selection, innermost first. */
  readonly spans: SyntaxNode[];

  constructor(
    readonly state: EditorState,
    { from, to }: Range = state.selection.main,
  ) {
    const line = state.doc.lineAt(from);
    [this.from, this.to, this.line] = [from, to, line];
    this.markers = MARKERS.exec(state.sliceDoc(line.from, from))?.[0] ?? "";
    const tree = ensureSyntaxTree(state, line.to, PARSE_MS) ?? syntaxTree(state);
    const around: SyntaxNode[] = [];
    for (let node: SyntaxNode | null = tree.resolve(from, -1); node; node = node.parent) {
      if (node.to >= to) around.push(node);
    }
    this.verbatim = around.find((node) => this.isVerbatim(node));
    this.heading = around.find(({ name }) => /^(ATX|Setext)Heading/.test(name));
    this.spans = around.filter((node) => node.name in STYLES && to < node.to);
    const cell = cellAt(state, from);
    // A selection that runs from a row's start to a row's end is of rows, and not in a cell.
    const ofRows = from < to && from <= line.from && to >= endOf(line);
    this.cell = cell && cell.row !== RULE && !ofRows && to <= cell.table.to ? cell : undefined;
  }

  private isVerbatim(node: SyntaxNode): boolean {
    const inside = this.to < node.to;
    if (VERBATIM_INLINE.test(node.name)) return inside;
    if (/^(Link|Image)$/.test(node.name)) {
      return inside && this.from >= (node.getChildren("LinkMark")[2]?.to ?? node.to);
    }
    if (node.name === "FencedCode") return inside || node.getChildren("CodeMark").length < 2;
    return VERBATIM.test(node.name);
  }

  /** Whether it is among the words of a block of HTML. */
  get inHtml(): boolean {
    const { verbatim, state, from } = this;
    return verbatim?.name === "HTMLBlock" && isAmongWords(state, verbatim, from);
  }

  /** The line's words before the selection, and those after it. */
  get before(): string {
    return this.state.sliceDoc(this.line.from + this.markers.length, this.from);
  }

  get after(): string {
    return this.state.sliceDoc(this.to, Math.max(this.to, endOf(this.state.doc.lineAt(this.to))));
  }

  get surroundings(): Surroundings {
    const { state, from, to } = this;
    return {
      near: [state.sliceDoc(Math.max(0, from - NEAR), from), state.sliceDoc(to, to + NEAR)],
      before: this.before.slice(-1),
      after: this.after.slice(0, 1),
      inside: [...this.spans.map(({ name }) => STYLES[name] ?? ""), this.heading ? "bold" : ""],
      isHtml: this.inHtml,
    };
  }

  /** With the line's own line end, which in a file of mixed ones may be a CRLF. */
  ended(text: string): string {
    const { doc } = this.state;
    const isLast = this.line.number === doc.lines && doc.lines > 1;
    const model = isLast ? doc.line(doc.lines - 1) : this.line;
    return model.text.endsWith("\r") ? text.replaceAll("\n", "\r\n") : text;
  }

  /** Leaves the caret between `text` and `tail`. */
  replace(text: string, { from = this.from, to = this.to, tail = "" } = {}): TransactionSpec {
    const insert = this.ended(text);
    return {
      changes: { from, to, insert: insert + this.ended(tail) },
      selection: { anchor: from + insert.length },
    };
  }
}
