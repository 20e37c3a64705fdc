// Collects the preview's decorations for the lines in view, and decides which syntax stays visible.
import { type EditorState, Facet, type Line, type Range as Placed } from "@codemirror/state";
import { BlockWrapper, Decoration, type EditorView, type WidgetType } from "@codemirror/view";
import type { Source } from "../markdown/shown";
import { sourceOf } from "../syntax/source";
import type { Range } from "../text/anchors";

/** Ranges whose syntax must show even away from the caret: nobody can review what is hidden. */
export const exposed = Facet.define<readonly Range[], readonly Range[]>({
  combine: (lists) => lists.flat(),
  compare: (a, b) =>
    a.length === b.length && a.every(({ from, to }, i) => from === b[i]?.from && to === b[i].to),
});

/** Ranges that are commented on. One that ends inside a formula, say, shows that as its source. */
export const commented = Facet.define<readonly Range[], readonly Range[]>({
  combine: ([ranges = []]) => ranges,
});

export class Canvas {
  readonly state: EditorState;
  readonly source: Source;
  readonly viewport: Range;
  /** Of each numbered item that has been drawn, by where it starts. */
  readonly numbers = new Map<number, number>();
  readonly inner: Placed<Decoration>[] = [];
  /** These wrap everything else, so no other decoration can split them. */
  readonly outer: Placed<Decoration>[] = [];
  readonly blocks: Placed<BlockWrapper>[] = [];
  readonly caret: number | undefined;
  private exposed: Range[];
  private commented: Range[] | undefined;

  constructor(view: EditorView) {
    const { state, viewport } = view;
    this.state = state;
    this.source = sourceOf(state);
    this.viewport = viewport;
    // A selection reveals syntax only at its fixed end, so text does not shift under a drag.
    const { anchor } = state.selection.main;
    this.caret = view.hasFocus && !state.readOnly ? anchor : undefined;
    this.exposed = state
      .facet(exposed)
      .filter((r) => r.to >= viewport.from && r.from <= viewport.to);
  }

  /** With no caret to go there, Tab has to stop at a link, or at something that scrolls. */
  get tabStop(): Record<string, string> {
    return this.state.readOnly ? { tabindex: "0" } : {};
  }

  hasCaret({ from, to }: Range): boolean {
    return this.caret !== undefined && this.caret <= to && this.caret >= from;
  }

  isExposed(pieces: Range[]): boolean {
    return this.exposed.some((range) => pieces.some((p) => range.from < p.to && range.to > p.from));
  }

  /** Whether something that is otherwise drawn as one widget must show as text. */
  showsSource(range: Range): boolean {
    const { from, to } = this.viewport;
    this.commented ??= this.state.facet(commented).filter((r) => r.to >= from && r.from <= to);
    const inside = (at: number) => range.from < at && at < range.to;
    return (
      this.hasCaret(range) ||
      this.isExposed([range]) ||
      this.commented.some((r) => inside(r.from) || inside(r.to))
    );
  }

  /** Hides the pieces together, or not at all when the caret is in `around`. */
  conceal(around: Range, pieces: Range[]): boolean {
    if (this.hasCaret(around) || this.isExposed(pieces)) return false;
    for (const piece of pieces) this.replace(piece);
    return true;
  }

  /** A view plugin may not replace a line break, so a piece that spans lines stays. */
  replace({ from, to }: Range, widget?: WidgetType): void {
    if (from < to && to <= this.state.doc.lineAt(from).to) {
      this.inner.push(Decoration.replace({ widget }).range(from, to));
    }
  }

  mark({ from, to }: Range, className: string, attributes?: Record<string, string>): void {
    if (from < to)
      this.inner.push(Decoration.mark({ class: className, attributes }).range(from, to));
  }

  wrap({ from, to }: Range, className: string, inclusiveEnd = false, role?: string): void {
    const attributes = role ? { role } : undefined;
    const spec = { class: className, attributes, inclusiveStart: true, inclusiveEnd };
    if (from < to) this.outer.push(Decoration.mark(spec).range(from, to));
  }

  /** Puts whole lines in an element. One of a higher rank goes around one of a lower. */
  block({ from, to }: Range, attributes: Record<string, string>, rank: number): void {
    this.blocks.push(BlockWrapper.create({ tagName: "div", attributes, rank }).range(from, to));
  }

  line(line: Line, className: string, attributes?: Record<string, string>): void {
    this.inner.push(Decoration.line({ class: className, attributes }).range(line.from));
  }

  /** The lines of a range that are in view. */
  *lines(range: Range): Generator<Line> {
    const { doc } = this.state;
    const first = doc.lineAt(Math.max(range.from, this.viewport.from)).number;
    const last = doc.lineAt(Math.min(range.to, this.viewport.to)).number;
    for (let number = first; number <= last; number++) yield doc.line(number);
  }

  /** The range with one following space, if there is one. */
  withSpace({ from, to }: Range): Range {
    return { from, to: this.state.sliceDoc(to, to + 1) === " " ? to + 1 : to };
  }
}
