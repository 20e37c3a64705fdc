// Maths, typeset as MathML by Temml. Bad maths shows its source and what is wrong with it.
import { Decoration, WidgetType } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { typesetter } from "../syntax/libraries";
import { faultOf, optionsFor, texOf } from "../syntax/tex";
import { h } from "../text/nodes";
import type { Canvas } from "./canvas";
import { Glyph } from "./widgets";

const MOST_KEPT = 2000;

function typeset(tex: string, display: boolean): HTMLElement {
  const holder = h("span", { class: display ? "md-maths is-display" : "md-maths" });
  typesetter()?.render(tex, holder, optionsFor(tex, display));
  // `\label` names an element, which could stand in for one of the page's own.
  for (const named of holder.querySelectorAll("[id]")) named.removeAttribute("id");
  return holder;
}

class Formula extends WidgetType {
  /** Empty if it can be typeset. */
  readonly fault: string = "";

  constructor(
    private tex: string,
    private display: boolean,
  ) {
    super();
    try {
      typeset(tex, display);
    } catch (error) {
      this.fault = faultOf(error);
    }
  }

  override eq(other: Formula): boolean {
    return other.tex === this.tex && other.display === this.display;
  }

  toDOM(): HTMLElement {
    return typeset(this.tex, this.display);
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** By their source, so that a key typesets nothing but the formula that it changes. */
const formulas = new Map<string, Formula>();

function formulaOf(source: string): Formula {
  let formula = formulas.get(source);
  if (!formula) {
    formula = new Formula(texOf(source), source.startsWith("$$"));
    if (formulas.size >= MOST_KEPT) formulas.clear();
    formulas.set(source, formula);
  }
  return formula;
}

export function drawMaths(canvas: Canvas, node: SyntaxNode): void {
  const source = canvas.source.read(node.from, node.to);
  const formula = typesetter() && formulaOf(source);
  if (!formula || formula.fault || canvas.showsSource(node)) {
    canvas.mark(node, "md-maths-source", { spellcheck: "false" });
    const beside = formula?.fault
      ? new Glyph("md-maths-fault", formula.fault)
      : source.startsWith("$$") && formula;
    if (beside) canvas.inner.push(Decoration.widget({ widget: beside, side: 1 }).range(node.to));
    return;
  }
  for (const line of canvas.lines(node)) {
    const piece = { from: Math.max(line.from, node.from), to: Math.min(line.to, node.to) };
    canvas.replace(piece, line.from <= node.from ? formula : undefined);
    if (line.from > node.from && line.to <= node.to) canvas.line(line, "md-collapsed");
  }
}
