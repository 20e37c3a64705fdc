// The difference between two texts, word by word.
import { useState } from "preact/hooks";
import { folded } from "../attachments/folding";
import { count } from "../lib/format";
import { Button } from "../ui/button";

export interface Change {
  op: "equal" | "insert" | "delete";
  text: string;
}

const CONTEXT_LINES = 3;

/** A long unchanged stretch shows only its ends until it is asked for. */
function Unchanged({ text, isFirst, isLast }: { text: string; isFirst: boolean; isLast: boolean }) {
  const [unfolded, setUnfolded] = useState(isFirst && isLast);
  const lines = text.split(/(?<=\n)/);
  const from = isFirst ? 0 : CONTEXT_LINES;
  const to = lines.length - (isLast ? 0 : CONTEXT_LINES);
  if (unfolded || to - from <= CONTEXT_LINES) return text;
  return (
    <>
      {lines.slice(0, from).join("")}
      <Button kind="quiet fold" onClick={() => setUnfolded(true)}>
        {`Show ${count(to - from, "unchanged line")}`}
      </Button>
      {lines.slice(to).join("")}
    </>
  );
}

export function Diff({ changes }: { changes: Change[] }) {
  return (
    <>
      {changes.every(({ op }) => op === "equal") && <p class="hint">No differences.</p>}
      {changes.map(({ op, text: whole }, i) => {
        const text = folded(whole);
        if (op === "insert") return <ins class="inserted">{text}</ins>;
        if (op === "delete") return <del class="struck">{text}</del>;
        return <Unchanged text={text} isFirst={i === 0} isLast={i === changes.length - 1} />;
      })}
    </>
  );
}
