// Writes the references to attached files, in the form that suits the place.
import type { TransactionSpec } from "@codemirror/state";
import type { SyntaxNode } from "@lezer/common";
import { continued, escaped } from "../convert/escapes";
import { endOf } from "../structure/grid";
import { nodeAt } from "../structure/plans";
import { intoBody } from "./callouts";
import { gapAfter, placeRich } from "./rich";
import { marginAfter, Spot } from "./spot";

/** What every browser can show. A HEIC or TIFF picture is attached as any other file. */
const IMAGE = /\.(a?png|avif|bmp|gif|ico|jfif|jpe?g|svg|webp)$/i;
const IMAGE_TYPE = /^image\/(a?png|avif|bmp|gif|jpeg|svg\+xml|webp)$/;
const INLINE = /^(InlineCode|Autolink|HTMLTag|Comment|Maths|Link|Image|URL|WikiLink)$/;
const OWN_LINES = /^(FencedCode|HorizontalRule|CalloutFence)$/;

export const isImage = ({ name, type }: File) => IMAGE.test(name) || IMAGE_TYPE.test(type);

export function referenceTo(file: File, path: string): string {
  const name = file.name.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const words = escaped(isImage(file) ? name.replace(IMAGE, "") : name || "file");
  // These would begin a formula or a footnote.
  return `${isImage(file) ? "!" : ""}[${words.replace(/\$|^\^/g, "\\$&")}](${path})`;
}

/** Code and other source would show a reference as text, so it goes in a paragraph below. */
function besideBlock({ state }: Spot, block: SyntaxNode, markdown: string): TransactionSpec {
  const inside = new Spot(state, { from: block.from, to: block.from });
  // An indented code block's own margin is not that of what it is in.
  const markers =
    block.name === "CodeBlock" ? inside.markers.replace(/( {4}|\t)$/, "") : inside.markers;
  const margin = marginAfter(markers);
  // A fence that is never closed runs to the end, so there is only room above it.
  if (block.name === "FencedCode" && block.getChildren("CodeMark").length < 2) {
    return inside.replace(continued(markdown, margin), {
      tail: `\n${margin.trimEnd()}\n${margin}`,
    });
  }
  const end = endOf(state.doc.lineAt(block.to));
  const tail = gapAfter(inside, end, margin);
  return inside.replace(continued(`\n\n${markdown}`, margin), { from: end, to: end, tail });
}

/** The outermost link, code span or the like that the selection begins inside. */
function inlineAround({ state, from }: Spot): SyntaxNode | undefined {
  let found: SyntaxNode | undefined;
  for (
    let node: SyntaxNode | null = nodeAt(state, from, -1, /./) ?? null;
    node;
    node = node.parent
  ) {
    if (INLINE.test(node.name) && from < node.to) found = node;
  }
  return found;
}

/** The block at the selection, if a reference on one of its lines would be source or break it. */
function closedBlock({ state, verbatim, from, line }: Spot): SyntaxNode | undefined {
  if (verbatim && !INLINE.test(verbatim.name)) return verbatim;
  // Front matter is such only at the very top.
  if (from === 0) return nodeAt(state, 0, 1, /^FrontMatter$/);
  const maths = nodeAt(state, from, -1, /^Maths$/);
  if (maths && state.sliceDoc(maths.from, maths.from + 2) === "$$") return maths;
  const underlined = nodeAt(state, from, -1, /^SetextHeading/);
  return underlined && underlined.to <= line.to ? underlined : nodeAt(state, from, -1, OWN_LINES);
}

export function placeReferences(given: Spot, references: string[]): TransactionSpec | undefined {
  const { state } = given;
  const paragraphs = references.join("\n\n");
  const block = closedBlock(given);
  if (block) return besideBlock(given, block, paragraphs);
  const inBody = intoBody(given, (body) => body.replace(references.join(" ")));
  if (inBody) return inBody;
  const around = inlineAround(given);
  const spot = around ? new Spot(state, { from: around.to, to: around.to }) : given;
  // After `!`, `]` or a backslash, a reference would be read as something else.
  const lead = /[\p{L}\p{N}!?.,:;)\]\\/]$/u.test(spot.before) ? " " : "";
  const trail = /^[\p{L}\p{N}]/u.test(spot.after) ? " " : "";
  const content = {
    markdown: paragraphs,
    words: lead + references.join(spot.cell ? "\n" : " ") + trail,
    isEmpty: false,
    isPhrase: true,
    isFlattened: false,
    joins: { start: false, end: false },
    losses: [],
  };
  return placeRich(spot, content, "");
}
