// Neighbours in a line that only their styles keep apart, such as a row of badges.
import type { Source, Style } from "./styles";

/** In pixels. Less than this is only air around code or a key. */
const NARROWEST = 3;
const PLACES = { left: [3, 1, 0], right: [1, 0] };

function hasRoom(style: Style, property: string, side: "left" | "right"): boolean {
  const all = style[property]?.replace(/\s*!important/, "").split(/\s+/) ?? [];
  const length =
    style[`${property}-${side}`] ??
    style[`${property}-inline-${side === "left" ? "start" : "end"}`] ??
    PLACES[side].map((at) => all[at]).find(Boolean) ??
    "";
  return Number.parseFloat(length) * (/\dr?em/.test(length) ? 16 : 1) >= NARROWEST;
}

export function standApart(first: Node, second: Node, source: Source): boolean {
  // An initial or an exponent belongs to its word, whatever its margin.
  const [left = {}, right = {}] = [first, second].map((node) => {
    const style = node instanceof Element && !node.matches("sup, sub") ? source.styleOf(node) : {};
    return style.float === "left" ? {} : style;
  });
  const areBoxes = [left, right].every(({ display }) => display?.startsWith("inline-"));
  const hasGap = (areBoxes ? ["margin", "padding"] : ["margin"]).some(
    (property) => hasRoom(left, property, "right") || hasRoom(right, property, "left"),
  );
  return (
    hasGap &&
    /[^\s([“‘]$/.test(first.textContent ?? "") &&
    /^[^\s.,;:!?)\]”’]/.test(second.textContent ?? "")
  );
}
