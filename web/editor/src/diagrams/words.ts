// The words of a drawn diagram: its text alternative, and where each label stands.
import type { Label } from "./messages";

const LONGEST_ALT = 500;
const ESCAPED: Record<string, string> = { lt: "<", gt: ">", quot: '"', amp: "&", "#39": "'" };

const plain = (markup: string) =>
  markup
    .replace(/(<[^>]*>|\s)+/g, " ")
    .trim()
    .replace(/&(#?\w+);/g, (written, name) => ESCAPED[name] ?? written);

function pair(pattern: RegExp, markup: string): [number, number] {
  const [, x = 0, y = 0] = pattern.exec(markup) ?? [];
  return [Number(x) || 0, Number(y) || 0];
}

const MOVE = /translate\(([^ ,)]+)[ ,]*([^ ,)]*)/;

/** A worker has no DOM to ask. Turned or scaled groups are rare, and are taken as only moved. */
export function labelsOf(svg: string): Label[] {
  const [left, top] = pair(/viewBox="(\S+) (\S+)/, svg);
  const origins = [{ x: -left, y: -top }];
  const labels: Label[] = [];
  for (const [piece] of svg.matchAll(/<g\b[^>]*(?<!\/)>|<\/g>|<text\b[^>]*(?<!\/)>.*?<\/text>/gs)) {
    const [dx, dy] = pair(MOVE, piece);
    const here = { x: (origins.at(-1)?.x ?? 0) + dx, y: (origins.at(-1)?.y ?? 0) + dy };
    if (piece === "</g>") origins.pop();
    else if (piece.startsWith("<g")) origins.push(here);
    else {
      const [[x], [y]] = [pair(/ x="([^"]*)"/, piece), pair(/ y="([^"]*)"/, piece)];
      labels.push({ words: plain(piece), x: here.x + x, y: here.y + y });
    }
  }
  return labels.filter(({ words }) => words);
}

/** Its author's `accTitle` and `accDescr`, and its labels if there is no description. */
export function altOf(svg: string, kind: string, labels: Label[]): string {
  const [title, description] = ["title", "desc"].map((tag) =>
    plain(new RegExp(`<${tag} id="diagram-${tag}">(.*?)</${tag}>`, "s").exec(svg)?.[1] ?? ""),
  );
  const all = [...new Set(labels.map(({ words }) => words))].join(", ");
  const short = all.length > LONGEST_ALT ? `${all.slice(0, LONGEST_ALT)}…` : all;
  return `${title || `Diagram (${kind.replace(/-v2$|Diagram/g, "")})`}: ${description || short}`;
}
