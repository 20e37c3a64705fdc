// Makes the paper. It is fetched just after the first load, which does not wait for it.
import type { OpenMark } from "../lib/marks";
import { fit } from "./fit";
import { paperOf } from "./paper";
import { addOpenMarks } from "./review";
import type { Supplies } from "./supplies";

export { MAY_NEED, Supplies } from "./supplies";

export function press(text: string, supplies: Supplies, marks: OpenMark[]): HTMLElement {
  const paper = paperOf(text, supplies);
  addOpenMarks(paper, text, marks);
  fit(paper);
  return paper;
}
