// Which entries a few typed letters mean, for the quick switcher and for completion.
import { nameOf, withoutEnding } from "./paths";

interface Named {
  path: string;
  title?: string | null;
}

/** Blind to case and accents. */
export const folded = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

function hasInOrder(text: string, letters: string): boolean {
  let at = 0;
  return [...letters].every((letter) => {
    at = text.indexOf(letter, at) + 1;
    return at > 0;
  });
}

const known = new WeakMap<Named, { path: string; name: string; title: string }>();

/** Lower is better, and `Infinity` is no match. */
function rankOf(entry: Named, words: string[]): number {
  const { path, name, title } = known.get(entry) ?? {
    path: folded(entry.path),
    name: folded(withoutEnding(nameOf(entry.path))),
    title: folded(entry.title ?? ""),
  };
  known.set(entry, { path, name, title });
  const phrase = words.join(" ");
  if (name === phrase || title === phrase) return -1;
  const rank = (word: string) => {
    if (name.startsWith(word)) return 0;
    if (name.includes(word) || title.startsWith(word)) return 1;
    if (title.includes(word)) return 2;
    if (path.includes(word)) return 3;
    if (hasInOrder(name, word)) return 5;
    return hasInOrder(path, word) ? 8 : Infinity;
  };
  return words.reduce((sum, word) => sum + rank(word), 0);
}

/** Best first. Each word must be in the path or the title, or its letters in order in the path. */
export function matching<Each extends Named>(entries: Each[], query: string, most: number): Each[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return entries.slice(0, most);
  return entries
    .map((entry) => ({ entry, rank: rankOf(entry, words) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank || a.entry.path.length - b.entry.path.length)
    .slice(0, most)
    .map(({ entry }) => entry);
}

/** The text in pieces, of which every second one is a word of the query. */
export function splitAtWords(text: string, query: string): string[] {
  const characters = [...text];
  const folds = characters.map(folded);
  const owners = folds.flatMap((fold, index) => Array<number>(fold.length).fill(index));
  const whole = folds.join("");
  const hit = new Set<number | undefined>();
  for (const word of folded(query).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [])
    for (let at = whole.indexOf(word); at >= 0; at = whole.indexOf(word, at + word.length))
      for (let index = at; index < at + word.length; index++) hit.add(owners[index]);
  const pieces = [""];
  characters.forEach((character, index) => {
    const isHit = pieces.length % 2 === 0;
    // An accent that is written apart stays with its letter.
    if (folds[index] && hit.has(index) !== isHit) pieces.push("");
    pieces[pieces.length - 1] += character;
  });
  return pieces;
}
