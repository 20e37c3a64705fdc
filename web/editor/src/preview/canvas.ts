// Collects the preview's decorations for the lines in view, and decides which syntax stays visible.

import { type EditorState, Facet, type Line, type Range as Placed } from "@codemirror/state";
import { BlockWrapper, Decoration, type EditorView, type WidgetType } from "@codemirror/view";
import { isFinding } from "../commands/finding";
import type { Source } from "../markdown/shown";
import { covers } from "../structure/plans";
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

/** An element of HTML that goes around whole lines. */
export interface Frame extends Range {
  attributes: Record<string, string>;
  rank: number;
}

interface Embedded {
  frames: Frame[];
  /** The HTML that is drawn. */
  drawn: Range[];
  /** The markdown in its tables. Those lines are joined, so spans stand for them. */
  cells: Range[];
  /** Folded text, and the sources of drawn diagrams. */
  hidden: Range[];
}

export const embedded = Facet.define<Embedded, Embedded>({
  combine: ([first = { frames: [], drawn: [], cells: [], hidden: [] }]) => first,
});

/**
 * CodeMirror takes the height of all lines from one in view that is no longer than this and has no
 * mark. When that height changes it drops all that it has measured, which moves other lines into
 * view, and it can go round until it gives up. So a line with a look of its own must have a mark.
 */
const LONGEST_SAMPLE = 20;
const noSample = Decoration.mark({});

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
  private embedded: Embedded;
  private cellLines = new Map<number, Range & { attributes: Record<string, string> }>();

  constructor(view: EditorView) {
    const { state, viewport } = view;
    this.state = state;
    this.source = sourceOf(state);
    this.viewport = viewport;
    // A selection reveals syntax only at its fixed end, so text does not shift under a drag.
    const { anchor } = state.selection.main;
    this.caret = view.hasFocus && !state.readOnly ? anchor : undefined;
    const inView = <Item extends Range>(items: readonly Item[]) =>
      items.filter((r) => r.to >= viewport.from && r.from <= viewport.to);
    this.exposed = inView(state.facet(exposed));
    // While Find has the focus there is no caret to show its match.
    if (!view.hasFocus && isFinding(state)) this.exposed.push(state.selection.main);
    const { frames, drawn, cells, hidden } = state.facet(embedded);
    this.embedded = {
      frames: inView(frames),
      drawn: inView(drawn),
      cells: inView(cells),
      hidden: inView(hidden),
    };
  }

  /** Whether the range is folded away, or drawn as HTML or as a diagram. */
  isEmbedded(range: Range): boolean {
    const { drawn, hidden } = this.embedded;
    const holds = (place: Range) => covers(place, range);
    return hidden.some(holds) || (drawn.some(holds) && !this.cellOf(range.from));
  }

  private cellOf(position: number): Range | undefined {
    return this.embedded.cells.find(({ from, to }) => from < position && position < to);
  }

  /** Call it last. */
  finish(): void {
    for (const frame of this.embedded.frames) this.block(frame, frame.attributes, frame.rank);
    for (const line of this.cellLines.values()) this.span(line, line.attributes);
  }

  private span({ from, to }: Range, attributes: Record<string, string>): void {
    const spec = { attributes, inclusiveStart: true, inclusiveEnd: true };
    this.outer.push(Decoration.mark(spec).range(from, to));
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
      this.commented.some(
        (r) => inside(r.from) || inside(r.to) || (r.from < r.to && covers(range, r)),
      )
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

  /** The widget takes the first line's place, and the lines after it close up. */
  replaceLines(range: Range, widget: WidgetType): void {
    for (const line of this.lines(range)) {
      const piece = { from: Math.max(line.from, range.from), to: Math.min(line.to, range.to) };
      this.replace(piece, line.from <= range.from ? widget : undefined);
      if (line.from > range.from && line.to <= range.to) this.line(line, "md-collapsed");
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
    const cell = this.cellOf(from);
    if (cell) {
      // Spans of the same length nest in any order, and a list's would get inside its line's.
      if (!attributes.class) return;
      const end = Math.min(this.state.doc.lineAt(to).to + 1, cell.to);
      this.span({ from, to: end }, { ...attributes, class: `md-lines ${attributes.class}` });
    } else {
      this.blocks.push(BlockWrapper.create({ tagName: "div", attributes, rank }).range(from, to));
    }
  }

  line(line: Line, className: string, attributes?: Record<string, string>): void {
    const { from, to } = line;
    const cell = this.cellOf(from);
    if (!cell) {
      this.inner.push(Decoration.line({ class: className, attributes }).range(from));
      if (from < to && to - from <= LONGEST_SAMPLE) this.inner.push(noSample.range(from, to));
      return;
    }
    const before = this.cellLines.get(from)?.attributes ?? { class: "md-line" };
    const all = { ...before, ...attributes, class: `${before.class} ${className}` };
    this.cellLines.set(from, { from, to: Math.min(to + 1, cell.to), attributes: all });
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
