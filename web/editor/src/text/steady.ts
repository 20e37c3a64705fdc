// Keeps the caret's line, or else the line being read, at its place on the screen when what is above
// it changes height. CodeMirror holds only the top of the first block in view.
import { type Extension, Transaction } from "@codemirror/state";
import { EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

/** A place in the text, and where on the screen it belongs. */
interface Hold {
  position: number;
  side: -1 | 1;
  y: number;
  isCaret: boolean;
}

/** Text that scrolls into view is measured only then, which can move the held line again. */
const TRIES = 4;

const isOwn = (tr: Transaction) =>
  !tr.annotation(Transaction.remote) && (tr.docChanged || tr.selection || tr.scrollIntoView);

/** Of a very long line only a part is drawn, and the rest is estimated as CodeMirror does it. */
function topOf(view: EditorView, position: number, side: -1 | 1): number {
  const top = view.coordsAtPos(position, side)?.top;
  const isDrawn = view.visibleRanges.some(({ from, to }) => from <= position && position <= to);
  if (top !== undefined && isDrawn) return top;
  const block = view.lineBlockAt(position);
  const share = (position - block.from) / (block.length || 1);
  return view.documentTop + block.top + block.height * share;
}

class Steady {
  private hold: Hold | undefined;
  private scrollTop = 0;
  /** How far down the view can scroll, where that is beyond the end of the text. */
  private reach = 0;
  /** Whose change the screen has yet to be measured for. */
  private pending: "own" | "other" | undefined;
  private sizes: ResizeObserver;

  constructor(private view: EditorView) {
    this.sizes = new ResizeObserver(() => {
      this.follow();
      if (this.hold) this.restore(this.hold);
      this.schedule();
    });
    for (const box of [view.scrollDOM, view.contentDOM])
      this.sizes.observe(box, { box: "border-box" });
  }

  update({ transactions, changes, state, geometryChanged }: ViewUpdate): void {
    const { hold } = this;
    if (transactions.some(isOwn)) this.release();
    else if (hold && !changes.empty) {
      this.follow();
      hold.position = hold.isCaret ? state.selection.main.head : changes.mapPos(hold.position, 1);
      this.pending = "other";
    }
    if (geometryChanged || !changes.empty) this.schedule();
  }

  destroy(): void {
    this.sizes.disconnect();
    this.hold = undefined;
    this.extend(0);
  }

  /** The person moves the text themselves. */
  release(): void {
    this.hold = undefined;
    this.pending = "own";
    this.schedule();
  }

  /** Two people's changes within one frame could not be told apart after it. */
  finish(whose: "own" | "other"): void {
    if (this.pending === whose) this.settle();
  }

  /** Takes in the person's own scrolling. The browser's, when the text got shorter, is not that. */
  follow(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.view.scrollDOM;
    const moved = scrollTop - this.scrollTop;
    const clamped = moved < 0 && scrollTop > scrollHeight - clientHeight - 1;
    this.scrollTop = scrollTop;
    if (!moved || clamped) return;
    if (Math.abs(moved) > clientHeight) this.hold = undefined;
    if (this.hold) this.hold.y -= moved;
    this.schedule();
  }

  /** CodeMirror's own scrolling comes last in its measuring, so this comes after that. */
  private schedule(): void {
    this.view.requestMeasure(this.request);
  }

  private request = { key: this, read: () => queueMicrotask(() => this.settle()) };

  private settle(): void {
    const { view } = this;
    if (view.plugin(plugin) !== this) return;
    for (let left = TRIES; left && this.hold && this.restore(this.hold); left--)
      view.requestMeasure();
    const hold = this.chosen();
    // Scrolling is by whole pixels, and what it leaves over must not add up.
    if (hold && this.hold && Math.abs(hold.y - this.hold.y) < 1) hold.y = this.hold.y;
    this.hold = hold;
    this.pending = undefined;
    this.scrollTop = view.scrollDOM.scrollTop;
    if (this.reach)
      this.extend(this.scrollTop && Math.min(this.reach, this.scrollTop + view.dom.clientHeight));
  }

  /** Whether it had to scroll. */
  private restore({ position, side, y }: Hold): boolean {
    const { scrollDOM } = this.view;
    const now = topOf(this.view, position, side);
    const { scrollTop, scrollHeight, clientHeight } = scrollDOM;
    if (this.hold && Math.abs(now - y) >= 1) {
      const wanted = Math.round(scrollTop + now - y);
      if (wanted + clientHeight > scrollHeight && this.hold.isCaret)
        this.extend(wanted + clientHeight);
      scrollDOM.scrollTop = wanted;
    }
    this.scrollTop = scrollDOM.scrollTop;
    return this.scrollTop !== scrollTop;
  }

  private extend(reach: number): void {
    this.reach = reach;
    this.view.scrollDOM.style.setProperty("--reach", `${reach}px`);
  }

  private chosen(): Hold | undefined {
    const { view } = this;
    const { head, assoc } = view.state.selection.main;
    const side = assoc || 1;
    const caret = view.coordsAtPos(head, side);
    const { top, bottom } = view.scrollDOM.getBoundingClientRect();
    const isPlaced = view.hasFocus || head > 0;
    if (caret && isPlaced && caret.bottom > top && caret.top < bottom)
      return { position: head, side, y: topOf(view, head, side), isCaret: true };
    // Someone who reads from the very top sees what is added there.
    if (view.scrollDOM.scrollTop === 0) return undefined;
    const { left, width } = view.contentDOM.getBoundingClientRect();
    const point = { x: left + width / 2, y: top + view.defaultLineHeight };
    const position = view.posAtCoords(point, false);
    return { position, side: 1, y: topOf(view, position, 1), isCaret: false };
  }
}

const plugin = ViewPlugin.fromClass(Steady, {
  eventObservers: {
    keydown() {
      this.finish("other");
    },
    // An input method has selected what it is about to replace, and measuring can undo that.
    beforeinput({ inputType }) {
      if (inputType !== "insertCompositionText") this.finish("other");
    },
    scroll() {
      this.follow();
    },
    // What a click unfolds opens downwards, wherever the caret is.
    click() {
      this.finish("other");
      this.release();
    },
  },
});

export function beforeRemoteChange(view: EditorView): void {
  view.plugin(plugin)?.finish("own");
}

export const steady: Extension = [
  plugin,
  EditorView.scrollHandler.of((view) => {
    view.plugin(plugin)?.release();
    return false;
  }),
];
