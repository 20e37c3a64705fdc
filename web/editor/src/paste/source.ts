// Finds the lists, tables and code in plain text, so that they land as converted ones do.
import type { TransactionSpec } from "@codemirror/state";
import type { Content } from "../convert/content";
import { intoBody } from "./callouts";
import { placePlain } from "./plain";
import { placeRich } from "./rich";
import type { Spot } from "./spot";

const ITEM = /^([ \t]*)(?:[-+*]|\d{1,9}[.)]) +/;
const OPENS_BLOCK =
  /^(?:(?:[-+*]|\d{1,9}[.)]) .*\n+(?:[ \t]|[-+*] |\d{1,9}[.)] )|.*\|.*\n[ |:]*-[ |:-]*(?:\n|$)|(?:```|~~~)[^`\n]*\n)/;

/** Each outermost item without its marker, if the text is one list and nothing else. */
function itemsIn(text: string): string[] | undefined {
  const items: string[] = [];
  let inner = 0;
  for (const line of text.split("\n")) {
    const indent = line.search(/[^ \t]|$/);
    const [marker] = ITEM.exec(line) ?? [];
    if (marker && (items.length === 0 || (indent < inner && !line.startsWith("\t")))) {
      inner = marker.length;
      items.push(line.slice(inner));
    } else if (items.length === 0 || (line && indent === 0)) return undefined;
    else items.push(`${items.pop()}\n${line.slice(Math.min(indent, inner))}`);
  }
  return items.map((item) => item.trimEnd());
}

function itemsFor({ markers, before }: Spot, markdown: string, text: string) {
  const [, sign] = /([-+*]|(?<=\d)[.)])[ \t]+$/.exec(markers) ?? [];
  const atStart = /^(\[[ xX]\] )?$/.test(before);
  // After an item's words, one line that opens with a dash is more of those words.
  if (!sign || !(atStart || text.includes("\n"))) return undefined;
  // A selection begins after its first item's marker. The others may be of another kind of list.
  const [, other = sign] = /\n\d*([-+*]|(?<=\d)[.)]) /.exec(markdown) ?? [];
  return itemsIn(markdown) ?? (atStart && other !== sign ? itemsIn(`- ${markdown}`) : undefined);
}

/** Undefined where the text can go in as it is. `own` is text that was copied from this editor. */
function blocksIn(spot: Spot, text: string, own: boolean): Content | undefined {
  if (spot.cell || spot.verbatim || (own && /\n\s*>/.test(text))) return undefined;
  const markdown = text.replace(/^\n+/, "").trimEnd();
  const items = itemsFor(spot, markdown, text);
  const meetsWords = spot.before.trim() || (!own && /^\p{L}/u.test(spot.after));
  const gap = /\n\s*\n/.exec(markdown);
  // A blank line would cut emphasis, a link or a heading in two.
  const cuts = gap && (spot.spans.length > 0 || (spot.heading && spot.after.trim()));
  const opensBlock = OPENS_BLOCK.test(markdown);
  if (!items && !cuts && !(meetsWords && opensBlock)) return undefined;
  return {
    markdown,
    opening:
      cuts && !opensBlock
        ? {
            words: markdown.slice(0, gap.index).trim(),
            rest: markdown.slice(gap.index + gap[0].length),
          }
        : undefined,
    items,
    words: markdown,
    joins: { start: false, end: /\n\n\p{L}.*$/u.test(text) },
    isEmpty: false,
    isPhrase: false,
    isFlattened: false,
    losses: [],
  };
}

export function placeText(spot: Spot, text: string, own = false): TransactionSpec | undefined {
  const inBody =
    !text.startsWith("\n") &&
    intoBody(spot, (body) => placeText(body, text, own) ?? body.replace(text));
  if (inBody) return inBody;
  const blocks = blocksIn(spot, text, own);
  return blocks ? placeRich(spot, blocks, text, own) : placePlain(spot, text, own);
}
