// The difference between two texts, word by word.
import { useMemo, useState } from "preact/hooks";
import { folded } from "../attachments/folding";
import { characterStart } from "../lib/characters";
import { count } from "../lib/format";
import { Button } from "../ui/button";

export interface Change {
  op: "equal" | "insert" | "delete";
  text: string;
}

/** Unchanged text that is left out until it is asked for. */
interface Fold {
  index: number;
  label: string;
}

const CONTEXT_LINES = 3;
const CONTEXT_CHARACTERS = 1500;
/** The text is drawn in blocks of about this size, so that the browser lays out only those in view. */
const BLOCK = 8000;

/** The start of a line, or else of a word or a character, not far before an offset. */
function cutNear(text: string, offset: number): number {
  const from = Math.max(0, offset - CONTEXT_CHARACTERS / 2);
  const near = text.slice(from, offset);
  const cut = near.lastIndexOf("\n") + 1 || near.lastIndexOf(" ") + 1;
  return from + (cut || characterStart(text.slice(from, offset + 2), near.length));
}

/** A long unchanged stretch shows only its ends. */
function shortened(text: string, index: number, isLast: boolean): (Change | Fold)[] {
  const lines = text.split(/(?<=\n)/);
  let from = index === 0 ? 0 : lines.slice(0, CONTEXT_LINES).join("").length;
  let to = text.length - (isLast ? 0 : lines.slice(-CONTEXT_LINES).join("").length);
  const byLines = from <= CONTEXT_CHARACTERS && text.length - to <= CONTEXT_CHARACTERS;
  if (from > CONTEXT_CHARACTERS) from = cutNear(text, CONTEXT_CHARACTERS);
  if (text.length - to > CONTEXT_CHARACTERS) to = cutNear(text, text.length - CONTEXT_CHARACTERS);
  const hidden = lines.length - CONTEXT_LINES * (Number(index > 0) + Number(!isLast));
  if (byLines ? hidden <= CONTEXT_LINES : to - from < CONTEXT_CHARACTERS)
    return [{ op: "equal", text }];
  const label = byLines ? count(hidden, "unchanged line") : count(to - from, "unchanged character");
  return [
    { op: "equal", text: text.slice(0, from) },
    { index, label: `Show ${label}` },
    { op: "equal", text: text.slice(to) },
  ];
}

function inBlocks(parts: (Change | Fold)[]): (Change | Fold)[][] {
  const blocks: (Change | Fold)[][] = [[]];
  let room = BLOCK;
  for (const part of parts) {
    if (!("text" in part)) {
      blocks.at(-1)?.push(part);
      continue;
    }
    let { text } = part;
    while (text.length > room) {
      const cut = cutNear(text, room);
      if (cut) blocks.at(-1)?.push({ ...part, text: text.slice(0, cut) });
      blocks.push([]);
      [text, room] = [text.slice(cut), BLOCK];
    }
    blocks.at(-1)?.push({ ...part, text });
    room -= text.length;
  }
  return blocks;
}

export function Diff({ changes }: { changes: Change[] }) {
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const blocks = useMemo(() => {
    const parts = changes.flatMap(({ op, text }, i) =>
      op !== "equal" || changes.length === 1 || unfolded.includes(i)
        ? { op, text: folded(text) }
        : shortened(folded(text), i, i === changes.length - 1),
    );
    return inBlocks(parts);
  }, [changes, unfolded]);
  const drawn = (part: Change | Fold) => {
    if ("label" in part)
      return (
        <Button kind="quiet fold" onClick={() => setUnfolded([...unfolded, part.index])}>
          {part.label}
        </Button>
      );
    if (part.op === "insert") return <ins class="inserted">{part.text}</ins>;
    return part.op === "delete" ? <del class="struck">{part.text}</del> : part.text;
  };
  return (
    <>
      {changes.every(({ op }) => op === "equal") && <p class="hint">No differences.</p>}
      {blocks.map((parts, i) => (
        <div class={i ? "stretch is-later" : "stretch"}>{parts.map(drawn)}</div>
      ))}
    </>
  );
}
