// A diagram in the text. It follows its source, and keeps its last picture until it has the next.
import { type EditorView, WidgetType } from "@codemirror/view";
import { type Diagram, type Drawn, drawDiagram } from "../diagrams/diagrams";
import { Signal, sleep } from "../lib/signal";
import { h } from "../text/nodes";

const MOST_KEPT = 100;
const RETRY_MS = 10_000;
const TYPING_PAUSE_MS = 200;
/** A wide diagram shrinks this far to fit, and then scrolls. Its words are 14 pixels high. */
const SMALLEST = 0.7;

export const diagramDrawn = new Signal();

const diagrams = new Map<string, Diagram>();
const keyOf = (source: string, dark: boolean) => `${dark} ${source}`;

export const hasFailed = (source: string, dark: boolean) =>
  "fault" in (diagrams.get(keyOf(source, dark)) ?? {});

async function keep(source: string, dark: boolean): Promise<void> {
  const [key, diagram] = [keyOf(source, dark), await drawDiagram(source, dark)];
  if (diagrams.size >= MOST_KEPT) diagrams.delete(diagrams.keys().next().value ?? "");
  diagrams.set(key, diagram);
  if ("passing" in diagram) setTimeout(() => diagrams.has(key) && keep(source, dark), RETRY_MS);
  diagramDrawn.emit();
}

/** What each element in the page should show, and what it does. */
const showing = new WeakMap<Element, { wanted: Figure; drawn?: Drawn; busy?: boolean }>();

export class Figure extends WidgetType {
  private diagram: Diagram | undefined;
  private key: string;

  constructor(
    private id: symbol,
    readonly source: string,
    readonly dark: boolean,
  ) {
    super();
    this.key = keyOf(source, dark);
    this.diagram = diagrams.get(this.key);
  }

  override eq(other: WidgetType): boolean {
    const { id, key, diagram } = other as Figure;
    return id === this.id && key === this.key && diagram === this.diagram;
  }

  override get estimatedHeight(): number {
    return this.diagram && "height" in this.diagram ? this.diagram.height : 200;
  }

  toDOM(view: EditorView): HTMLElement {
    const frame = h("span", { class: "md-diagram-frame", tabindex: 0 });
    const element = h("span", { class: "md-diagram" }, h("span"), frame);
    this.updateDOM(element, view);
    return element;
  }

  override updateDOM(element: HTMLElement, view: EditorView, before?: WidgetType): boolean {
    // CodeMirror offers any element that is spare, which may be another diagram's.
    if (before && (before as Figure).id !== this.id) return false;
    const state = Object.assign(showing.get(element) ?? {}, { wanted: this });
    showing.set(element, state);
    this.show(element, view);
    if (!this.diagram) void Figure.catchUp(element, before ? TYPING_PAUSE_MS : 0);
    return true;
  }

  private show(element: HTMLElement, view: EditorView): void {
    const { diagram } = this;
    const [state, [note, frame]] = [showing.get(element), element.children];
    if (!state || !note || !frame) return;
    element.ariaBusy = diagram ? null : "true";
    if (diagram && "url" in diagram && diagram !== state.drawn) {
      state.drawn = diagram;
      const { url: src, alt, width, height } = diagram;
      const image = h("img", { src, alt, width, height, draggable: "false" });
      image.style.minWidth = `${width * SMALLEST}px`;
      image.onload = () => view.requestMeasure();
      frame.replaceChildren(image);
    }
    if (!diagram && (state.drawn || note.textContent)) return;
    const fault = diagram && "fault" in diagram && `This diagram cannot be drawn. ${diagram.fault}`;
    note.className = fault ? "md-diagram-fault" : "md-diagram-note";
    note.textContent = fault || (diagram ? "" : "Drawing the diagram…");
  }

  /** One source at a time, so that a slow diagram is not drawn once for each key. */
  private static async catchUp(element: HTMLElement, pause: number): Promise<void> {
    const state = showing.get(element);
    if (!state || state.busy) return;
    state.busy = true;
    await sleep(pause);
    const { key, source, dark } = state.wanted;
    if (element.isConnected && !diagrams.has(key)) await keep(source, dark);
    else diagramDrawn.emit();
    state.busy = false;
    if (element.isConnected && !diagrams.has(state.wanted.key))
      void Figure.catchUp(element, TYPING_PAUSE_MS);
  }

  override ignoreEvent(): boolean {
    return true;
  }
}

/** The label that is nearest to a click on a diagram's picture. */
export function labelAt(image: HTMLElement, { clientX, clientY }: MouseEvent): string | undefined {
  const drawn = showing.get(image.closest(".md-diagram") ?? image)?.drawn;
  if (!drawn) return undefined;
  const box = image.getBoundingClientRect();
  const scale = drawn.width / box.width;
  const [x, y] = [(clientX - box.left) * scale, (clientY - box.top) * scale];
  const away = (label: { x: number; y: number }) => Math.hypot(label.x - x, label.y - y);
  return drawn.labels.toSorted((a, b) => away(a) - away(b))[0]?.words;
}
