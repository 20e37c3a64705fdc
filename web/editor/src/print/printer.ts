// Prints the document, however the printing was begun, and makes its HTML download.

import type { EditorView, ViewUpdate } from "@codemirror/view";
import type { Files } from "../attachments/files";
import type { OpenMark } from "../lib/marks";
import { sleep } from "../lib/signal";
import { sharedText } from "../text/draft";
import { h } from "../text/nodes";
import { Action } from "../ui/action";
import type { fileOf } from "./download";
import type { Supplies } from "./supplies";

type Press = typeof import("./press") & { supplies: Supplies };

const UNFETCHED = "A part of this page did not arrive. Reload it once the server answers.";

/** How long Print and Download wait for images and diagrams. */
const PATIENCE_MS = 20_000;
/** Fetching ahead works for one slice at a time, and only while no key has come for a while. */
const SLICE_MS = 4;
const REST_MS = 8;
const QUIET_MS = 700;

export class Printer {
  /** Unset until it has come. */
  private press: Press | undefined;
  private arrived: Promise<unknown>;
  private action: Action;
  private lastKey = -Infinity;
  private sliceEnd = 0;
  private stale = false;
  private fetching = false;
  private putAway: (() => void) | undefined;

  constructor(
    private view: EditorView,
    files: Files,
    private marks: () => OpenMark[],
    failed: (error: unknown) => void,
  ) {
    this.arrived = import("./press").then((part) => {
      this.press = { ...part, supplies: new part.Supplies(files) };
    }, console.warn);
    this.action = new Action(failed);
    addEventListener("beforeprint", () => this.layOut());
    addEventListener("afterprint", () => this.putAway?.());
    addEventListener("keydown", (event) => this.onKey(event), true);
    addEventListener("online", () => void this.fetchAhead());
  }

  /** Waits for what the page needs, which the browser's own Print cannot. */
  async print(): Promise<void> {
    if (await this.action.run({ doing: "Preparing to print", work: () => this.ready() })) print();
  }

  async html(title: string, write: typeof fileOf): Promise<string> {
    const { supplies } = await this.ready();
    return write(this.paper(), title, supplies);
  }

  /** To be told of each update of the view. Most keys change nothing that must be fetched. */
  follow({ changes, state }: ViewUpdate): void {
    if (!this.press) return;
    const { supplies, MAY_NEED } = this.press;
    changes.iterChangedRanges((_fromA, _toA, from, to) => {
      const near = () => state.sliceDoc(Math.max(from - 500, 0), to + 500);
      if (!this.stale && (supplies.diagrams.size > 0 || MAY_NEED.test(near())))
        void this.fetchAhead();
    });
  }

  async fetchAhead(): Promise<void> {
    this.stale = true;
    if (this.fetching) return;
    this.fetching = true;
    await this.arrived;
    for (let rest = REST_MS; this.stale; rest = QUIET_MS) {
      await this.rest(rest);
      this.stale = false;
      const started = performance.now();
      const pause = () => (performance.now() > this.sliceEnd ? this.rest(REST_MS) : undefined);
      await Promise.race([this.press?.supplies.fetch(this.text, pause), sleep(PATIENCE_MS)]);
      // Someone else may be typing all the while, so a long text is read again less often.
      if (this.stale) await sleep(performance.now() - started);
    }
    this.fetching = false;
  }

  private get text(): string {
    return sharedText(this.view.state);
  }

  private async rest(ms: number): Promise<void> {
    await sleep(ms);
    while (performance.now() < this.lastKey + QUIET_MS) await sleep(QUIET_MS / 4);
    this.sliceEnd = performance.now() + SLICE_MS;
  }

  private async ready(): Promise<Press> {
    await this.arrived;
    if (!this.press) throw new Error(UNFETCHED);
    await Promise.race([this.press.supplies.fetch(this.text), sleep(PATIENCE_MS)]);
    return this.press;
  }

  private paper(): HTMLElement {
    if (this.press) return this.press.press(this.text, this.press.supplies, this.marks());
    // The browser's own Print cannot wait, so it gets the source.
    return h("div", { class: "paper" }, h("pre", {}, this.text));
  }

  private onKey(event: KeyboardEvent): void {
    this.lastKey = performance.now();
    const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
    // In a layout with other letters, the key is known by its place.
    const isP = /^[a-z]$/i.test(key)
      ? key.toLowerCase() === "p"
      : code === "KeyP" && /^\p{L}$/u.test(key);
    const mod = /Mac|iP/.test(navigator.platform) ? metaKey : ctrlKey;
    if (!isP || !mod || altKey || shiftKey) return;
    event.preventDefault();
    void this.print();
  }

  private layOut(): void {
    this.putAway?.();
    const paper = this.paper();
    for (const details of paper.querySelectorAll("details")) details.open = true;
    for (const source of paper.querySelectorAll("source")) source.remove();
    // First in the page, so that its ids come before any of the editor's own.
    document.body.prepend(paper);
    document.body.classList.add("printing");
    // A browser that ignores our footer prints the address, whose token is the person's access.
    const address = location.href;
    history.replaceState(history.state, "", location.pathname);
    this.putAway = () => {
      this.putAway = undefined;
      paper.remove();
      document.body.classList.remove("printing");
      history.replaceState(history.state, "", address);
      // For half a second more, CodeMirror would draw the whole text in order to be printed itself.
      Object.assign((this.view as unknown as { viewState: object }).viewState, { printing: false });
    };
  }
}
