// Maths, typeset as MathML by Temml. Bad maths shows its source and what is wrong with it.
import { syntaxTree } from "@codemirror/language";
import { Decoration, type EditorView, WidgetType } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { mathsOf } from "../markdown/shown";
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

/** Where the letter or number that was clicked is written, counting those that read the same. */
function placeOf(view: EditorView, formula: HTMLElement, target: EventTarget | null) {
  const signs = [...formula.querySelectorAll("mi, mn, mo, mtext")];
  const sign = signs.find((element) => element === target);
  const [at, text] = [view.posAtDOM(formula), sign?.textContent.replace("−", "-")];
  const node = [1, -1]
    .map((side) => syntaxTree(view.state).resolve(at, side as 1 | -1))
    .map((found) => (found.name === "CodeMark" ? found.parent : found))
    .find((found) => /^(Maths|FencedCode)$/.test(found?.name ?? ""));
  if (!sign || !text || !node) return undefined;
  const source = view.state.sliceDoc(node.from, node.to);
  const commands = /^[`~]+ *math|\\(?:begin|end)\{[^}]*\}|\\[A-Za-z]+/g;
  const parts = source.replace(commands, (command) => " ".repeat(command.length)).split(text);
  const nth = signs.filter(({ textContent }) => textContent === sign.textContent).indexOf(sign);
  return nth < parts.length - 1 ? node.from + parts.slice(0, nth + 1).join(text).length : undefined;
}

class Formula extends WidgetType {
  /** Empty if it can be typeset. */
  readonly fault: string = "";

  constructor(
    private tex: string,
    private display: boolean,
    /** A wide one scrolls, and there is no caret to show its source. */
    private tabStop: boolean,
  ) {
    super();
    try {
      typeset(tex, display);
    } catch (error) {
      this.fault = faultOf(error);
    }
  }

  override eq(other: Formula): boolean {
    return (
      other.tex === this.tex && other.display === this.display && other.tabStop === this.tabStop
    );
  }

  toDOM(view: EditorView): HTMLElement {
    const element = typeset(this.tex, this.display);
    if (this.tabStop) element.tabIndex = 0;
    element.addEventListener("mousedown", (event) => {
      const anchor = !event.shiftKey && event.button === 0 && placeOf(view, element, event.target);
      if (!anchor || view.state.readOnly) return;
      event.preventDefault();
      view.focus();
      view.dispatch({ selection: { anchor }, userEvent: "select" });
    });
    return element;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

/** By their source, so that a key typesets nothing but the formula that it changes. */
const formulas = new Map<string, Formula>();

function formulaOf({ state }: Canvas, source: string): Formula {
  const display = source.startsWith("$$");
  const tabStop = display && state.readOnly;
  const key = `${tabStop} ${source}`;
  let formula = formulas.get(key);
  if (!formula) {
    formula = new Formula(texOf(source), display, tabStop);
    if (formulas.size >= MOST_KEPT) formulas.clear();
    formulas.set(key, formula);
  }
  return formula;
}

export function drawMaths(canvas: Canvas, node: SyntaxNode): void {
  const source = mathsOf(node, canvas.source.read);
  const formula = typesetter() && formulaOf(canvas, source);
  if (!formula || formula.fault || canvas.showsSource(node)) {
    canvas.mark(node, "md-maths-source", { spellcheck: "false" });
    const beside = formula?.fault
      ? new Glyph("md-maths-fault", formula.fault)
      : source.startsWith("$$") && formula;
    if (beside) canvas.inner.push(Decoration.widget({ widget: beside, side: 1 }).range(node.to));
    return;
  }
  canvas.replaceLines(node, formula);
}

/** A fence of `math` is display maths. Says whether the formula stands in its place. */
export function drawMathsFence(canvas: Canvas, fence: SyntaxNode): boolean {
  const { read } = canvas.source;
  const info = fence.getChild("CodeInfo");
  if (!info || read(info.from, info.to).trim() !== "math") return false;
  const tex = fence.getChildren("CodeText").map(({ from, to }) => read(from, to));
  const isWhole = tex.length > 0 && fence.getChildren("CodeMark").length === 2;
  const formula = isWhole && typesetter() && formulaOf(canvas, `$$${tex.join("")} $$`);
  if (!formula) return false;
  if (!formula.fault && !canvas.showsSource(fence)) {
    canvas.replaceLines(fence, formula);
    return true;
  }
  const widget = formula.fault ? new Glyph("md-maths-fault", formula.fault) : formula;
  canvas.inner.push(Decoration.widget({ widget, side: 1 }).range(fence.to));
  return false;
}
