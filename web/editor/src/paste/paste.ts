// Takes what is pasted or dropped into the text, and says what could not be kept.

import { type EditorState, type Extension, Facet, type TransactionSpec } from "@codemirror/state";
import { type Command, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Attacher } from "../attachments/attacher";
import type { Content } from "../convert/content";
import { type Dropped, droppedIn } from "../lib/dropped";
import { BARE_PIPE, cellAt, isEmpty } from "../structure/grid";
import { reshapes, suggests } from "../structure/plans";
import { linkTo } from "../structure/spans";
import { fillCells } from "../structure/tables";
import { cleaned } from "../text/lines";
import { h } from "../text/nodes";
import { Notice } from "../ui/notice";
import { bodyMargin } from "./callouts";
import { FileTaker, LOCKED } from "./files";
import { Pictures } from "./pictures";
import { Places } from "./places";
import { keepingLink, placeRich } from "./rich";
import { placeText } from "./source";
import { Spot } from "./spot";

type Converter = typeof import("../convert/convert");

interface Clip {
  text: string;
  html: string;
  rtf: string;
  /** What VS Code calls the language of the file that it was copied from. */
  language: string | undefined;
  files: Dropped[];
}

interface Helpers {
  attacher: Attacher;
  refuse: (error: unknown) => void;
}

const MOST_HTML = 5_000_000;
const WAIT_MS = 3000;
/** A waiting paste goes in before any of these can move the caret or close the page. */
const INTERRUPTIONS = ["keydown", "pointerdown", "beforeinput", "paste", "drop", "pagehide"];

const AS_PLAIN = "Pasted as plain text";
const VIEWING = "You are in Viewing mode. Switch to Editing or Suggesting first.";

let converter: Converter | undefined;
let loading: Promise<void> | undefined;

/** Begun when the text gets the focus, so that it is there for a paste made offline later. */
function load(): Promise<void> {
  loading ??= import("../convert/convert").then(
    (loaded) => {
      converter = loaded;
    },
    () => {
      loading = undefined;
    },
  );
  return loading;
}

/** What this page last put on the clipboard or began to drag. */
let copied: string | undefined;
/** Its cells, if it was several of one row. */
let copiedCells: string[] | undefined;
/** Whether those cells were cut, and their row with them. */
let tookRow = false;
const notice = new Notice();

/** Each is given the text and the HTML of whatever comes in, and may take something out. */
export const pasteFilters = Facet.define<(pasted: string) => string>();

function clipOf(data: DataTransfer, state: EditorState): Clip {
  const read = (type: string) =>
    state.facet(pasteFilters).reduce((pasted, filter) => filter(pasted), data.getData(type));
  return {
    text: cleaned(read("text/plain") || read("text/uri-list")),
    html: read("text/html"),
    rtf: data.getData("text/rtf"),
    language: /"mode":\s*"([\w+#-]+)"/.exec(data.getData("vscode-editor-data"))?.[1],
    files: droppedIn(data),
  };
}

/** A spreadsheet also offers a picture of its cells, and a file manager the names of its files. */
function isOfFiles({ files, html, text }: Clip, spot: Spot, dropped: boolean): boolean {
  if (files.length === 0 || (html && (!spot.verbatim || spot.inHtml))) return false;
  const names = files.flatMap(({ file: { name } }) => [name, encodeURIComponent(name)]);
  const lines = text.split("\n").filter(Boolean);
  return dropped || lines.every((line) => names.includes(line.replace(/.*[/\\]/, "")));
}

const isAddress = (text: string) => /^(https?:\/\/|mailto:|www\.)\S+$/.test(text);

function isRich({ text, html, language }: Clip, spot: Spot): boolean {
  if (spot.cell && spot.verbatim) return /<table/i.test(html);
  // Text that has tags of its own is meant as source.
  if (spot.verbatim && (language || !spot.inHtml || /<\/?[a-z][^<>]*>/i.test(text))) return false;
  if (language) return !/^(markdown|mdx|plaintext)$/.test(language);
  return Boolean(html) && (!isAddress(text) || /<img\b/i.test(html));
}

/** The content, or else what to say about falling back to the plain text. */
type Converted = Content | string | undefined;

function converted({ text, html, rtf, language }: Clip, spot: Spot, pictures: Pictures): Converted {
  if (!converter) return "the part of the editor that keeps formatting has not loaded.";
  if (language)
    return converter.fromCode(
      text,
      language.replace(/react$|(?<=shell)script$/, ""),
      spot.surroundings,
    );
  if (converter.lengthOfMarkup(html) > MOST_HTML)
    return "formatting is kept for up to 5 million characters of HTML.";
  try {
    const content = converter.fromHtml(
      cleaned(html),
      text,
      spot.surroundings,
      pictures.pathOf,
      rtf,
    );
    // In a cell's code or maths, only a range is more than its plain text.
    return spot.cell && spot.verbatim && !content?.grid ? undefined : content;
  } catch (error) {
    if (error instanceof converter.TooManyCells) return "a table can have up to 50,000 cells.";
    reportError(error);
    return "its formatting could not be read.";
  }
}

const rowOf = (cells: string[], column = 0) =>
  `|${"  |".repeat(column)}${cells.map((words) => ` ${words.trim()} |`).join("")}`;

/** Text that was copied from this editor. */
function placeOwn(spot: Spot, text: string): TransactionSpec | undefined {
  if (copiedCells && spot.cell && !spot.verbatim)
    return tookRow
      ? placeText(spot, rowOf(copiedCells))
      : fillCells(spot.state, spot.from, [copiedCells]);
  return placeText(spot, text, true);
}

/** Cells that are moved onto other words make a row of their own, in the columns that they had. */
function rowInstead({ cell }: Spot, column = 0): string | undefined {
  const under = cell?.table.cells(cell.row).slice(cell.column);
  if (!copiedCells || !under || under.slice(0, copiedCells.length).every(isEmpty)) return undefined;
  return rowOf(copiedCells, column);
}

class Paster {
  /** Whether this text's selection is being dragged. */
  dragging = false;
  /** Ends the wait of a paste that came before the converter. */
  private finish: (() => void) | undefined;
  private destroyed = false;
  private places: Places;
  private files: FileTaker;
  private listening = new AbortController();

  constructor(
    private view: EditorView,
    private helpers: Helpers,
  ) {
    this.places = new Places(view);
    this.files = new FileTaker(view, this.places, helpers.attacher, helpers.refuse);
    if (view.hasFocus) void load();
    // Beside the text or on a locked one, the browser would leave the page to show the file.
    const { signal } = this.listening;
    const isStray = ({ defaultPrevented, dataTransfer }: DragEvent) =>
      !defaultPrevented && dataTransfer?.types.includes("Files");
    const over = (event: DragEvent) =>
      isStray(event) && !(event.target as HTMLElement).isContentEditable && event.preventDefault();
    const drop = (event: DragEvent) => isStray(event) && this.drop(event) && event.preventDefault();
    view.dom.addEventListener("dragover", over, { signal });
    view.dom.addEventListener("drop", drop, { signal });
  }

  update(update: ViewUpdate): void {
    this.places.update(update);
    tookRow ||= update.transactions.some(
      (tr) => tr.isUserEvent("delete.cut") && tr.annotation(reshapes),
    );
  }

  destroy(): void {
    this.destroyed = true;
    this.finish?.();
    this.places.release();
    this.listening.abort();
  }

  /** False, as for `drop`, leaves it to the handlers after this one. */
  paste({ clipboardData: data }: ClipboardEvent): boolean {
    if (!data) return false;
    const clip = clipOf(data, this.view.state);
    return this.view.state.readOnly ? this.refuseLocked(clip) : this.take(clip, false);
  }

  drop(event: DragEvent): boolean {
    const { dataTransfer: data, clientX: x, clientY: y } = event;
    if (!data) return false;
    const [{ view }, clip] = [this, clipOf(data, this.view.state)];
    if (view.state.readOnly) return this.refuseLocked(clip);
    const anchor = view.posAtCoords({ x, y }, false);
    if (clip.text === copied && clip.files.length === 0) {
      // CodeMirror moves words, and makes the suggestion of a move.
      const onCallout = bodyMargin(new Spot(view.state, { from: anchor, to: anchor }));
      const isWords = !copiedCells && !copied.includes("\n") && onCallout === undefined;
      if (isWords || view.state.facet(suggests)) return false;
      const copies = /Mac/.test(navigator.platform) ? event.altKey : event.ctrlKey;
      if (this.dragging && !copies) return this.move(copied, anchor);
    }
    view.focus();
    view.dispatch({ selection: { anchor }, userEvent: "select.pointer" });
    return this.take(clip, true);
  }

  /** Lines and cells are cut and then pasted, under the rules that each of those has. */
  private move(text: string, position: number): boolean {
    const { view } = this;
    const { from, to } = view.state.selection.main;
    this.dragging = false;
    if (position >= from && position <= to) return true;
    const click = view.state.update({
      selection: { anchor: position },
      userEvent: "select.pointer",
    });
    const cut = view.state.update({ changes: { from, to }, userEvent: "delete.cut.drag" });
    const anchor = cut.changes.mapPos(click.newSelection.main.head);
    const step = cut.state.update({ selection: { anchor } });
    const spot = new Spot(step.state);
    const row = rowInstead(spot, cellAt(view.state, from)?.column);
    const spec = (row ? placeText(spot, row) : placeOwn(spot, text)) ?? spot.replace(text);
    const paste = step.state.update({ ...spec, userEvent: "input.paste" });
    view.focus();
    // Nothing is cut if the paste is refused.
    view.dispatch(
      paste.docChanged ? [cut, step, paste] : [view.state.update({ effects: paste.effects })],
    );
    return true;
  }

  /** Opens the system's dialog for choosing files. */
  pick(): void {
    const { attacher, refuse } = this.helpers;
    if (attacher.obstacle || this.view.state.readOnly) {
      refuse(attacher.obstacle ?? VIEWING);
      return;
    }
    const input: HTMLInputElement = h("input", {
      type: "file",
      multiple: true,
      hidden: true,
      onchange: () => {
        const files = [...(input.files ?? [])].map((file) => ({ file, isFolder: false }));
        input.remove();
        if (files.length > 0) this.files.take(files, true);
      },
      oncancel: () => input.remove(),
    });
    // Safari tells nothing to a field that is not in the page.
    document.body.append(input);
    input.click();
  }

  private refuseLocked({ files }: Clip): boolean {
    const { attacher, refuse } = this.helpers;
    if (files.length > 0) refuse(`Nothing was added. ${attacher.obstacle ?? VIEWING}`);
    return files.length > 0;
  }

  private take(clip: Clip, dropped: boolean): boolean {
    const spot = new Spot(this.view.state);
    if (isOfFiles(clip, spot, dropped)) {
      this.files.take(clip.files);
      return true;
    }
    notice.remove();
    if (!isRich(clip, spot)) {
      const address = clip.text.trim();
      const becomesLink =
        isAddress(address) && spot.from < spot.to && (!spot.verbatim || spot.inHtml);
      if (!clip.text) return true;
      return this.apply(
        (becomesLink && linkTo(spot.state, address, spot.inHtml)) ||
          (clip.text === copied ? placeOwn : placeText)(spot, clip.text),
      );
    }
    if (converter) this.takeRich(clip);
    else this.wait(clip);
    return true;
  }

  private apply(spec: TransactionSpec | undefined): boolean {
    if (spec) this.view.dispatch({ ...spec, userEvent: "input.paste", scrollIntoView: true });
    return spec !== undefined;
  }

  /** False, and said, if the text was locked or replaced during a wait. */
  private isWritable(): boolean {
    const writable = !this.destroyed && !this.view.state.readOnly;
    if (!writable) notice.lasting(LOCKED);
    return writable;
  }

  /** Meanwhile the selection keeps its place among other people's edits. */
  private wait(clip: Clip): void {
    const over = new AbortController();
    const finish = () => {
      if (over.signal.aborted) return;
      over.abort();
      if (this.isWritable()) this.takeRich(clip);
    };
    this.finish = finish;
    const interrupt = (event: Event) => {
      if (!(event instanceof KeyboardEvent && /^(Control|Meta|Shift|Alt)$/.test(event.key)))
        finish();
    };
    for (const name of INTERRUPTIONS) {
      addEventListener(name, interrupt, { capture: true, signal: over.signal });
    }
    setTimeout(finish, WAIT_MS);
    void load().then(finish);
  }

  private takeRich(clip: Clip): void {
    const beside = clip.files.map(({ file }) => file);
    const pictures = new Pictures(
      beside,
      (file) => this.helpers.attacher.whyNot(file),
      converter?.decoded,
    );
    const spot = new Spot(this.view.state);
    const content = converted(clip, spot, pictures);
    if (typeof content !== "object" || pictures.files.length === 0) {
      this.write(clip, spot, content, pictures);
      return;
    }
    this.files.takePictures(pictures.files, (place, paths) => {
      pictures.paths = paths;
      this.write(clip, place, converted(clip, place, pictures), pictures);
    });
  }

  private write({ text }: Clip, spot: Spot, content: Converted, { reasons }: Pictures): void {
    const { places } = this;
    if (typeof content !== "object") {
      if (text) places.land(spot, placeText(spot, text));
      if (content) notice.lasting(`${text ? AS_PLAIN : "Nothing was pasted"}: ${content}`);
      return;
    }
    if (!content.isEmpty) places.land(spot, keepingLink(spot, placeRich(spot, content, text)));
    else if (text.trim()) places.land(spot, placeText(spot, text));
    const losses = [...content.losses, ...reasons];
    if (spot.cell && content.isFlattened) losses.push("A cell holds only lines of text.");
    else if (spot.inHtml && (content.isFlattened || content.grid?.flat()[1] !== undefined))
      losses.push("A block of HTML takes only lines of text.");
    if (losses.length > 0) notice.lasting(`Not all could be pasted. ${losses.join(" ")}`);
  }
}

const plugin = ViewPlugin.define((view, helpers: Helpers) => new Paster(view, helpers), {
  eventObservers: {
    focus: () => void load(),
    dragstart() {
      this.dragging = true;
    },
    dragend() {
      this.dragging = false;
    },
  },
  eventHandlers: {
    paste(event) {
      return this.paste(event);
    },
    drop(event) {
      return this.drop(event);
    },
  },
});

export const pickFiles: Command = (view) => {
  view.plugin(plugin)?.pick();
  return true;
};

export function pasting(attacher: Attacher, refuse: Helpers["refuse"]): Extension {
  return [
    EditorView.clipboardOutputFilter.of((text, state) => {
      copied = cleaned(text);
      tookRow = false;
      const { from, to } = state.selection.main;
      // A whole row, with its outer pipes, is pasted as a new row.
      const inRow = cellAt(state, from) && from < to && !/\n|^\s*\|.*\|\s*$/.test(copied);
      const cells = inRow ? copied.replace(/^\s*\||(?<!\\)\|\s*$/g, "").split(BARE_PIPE) : [];
      copiedCells = cells.length > 1 ? cells : undefined;
      return text;
    }),
    plugin.of({ attacher, refuse }),
  ];
}
