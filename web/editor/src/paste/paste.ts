// Takes what is pasted or dropped into the text, and says what could not be kept.
import type { Extension, TransactionSpec } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";
import { type Dropped, droppedIn, whyNotText } from "../lib/dropped";
import { Notice } from "../ui/notice";
import type { Content } from "./content";
import { placePlain } from "./plain";
import { placeRich } from "./rich";
import { blocksIn } from "./source";
import { Spot } from "./spot";

type Converter = typeof import("./convert");

interface Clip {
  text: string;
  html: string;
  /** What VS Code calls the language of the file that it was copied from. */
  language: string | undefined;
}

const MOST_HTML = 5_000_000;
const MOST_DROPPED_BYTES = 10_000_000;
const WAIT_MS = 3000;
/** A waiting paste goes in before any of these can move the caret or close the page. */
const INTERRUPTIONS = ["keydown", "pointerdown", "beforeinput", "paste", "drop", "pagehide"];

const AS_PLAIN = "Pasted as plain text";
const NO_UPLOAD =
  "A markdown document cannot hold an image file. Put it online and write ![](its address).";

let converter: Converter | undefined;
let loading: Promise<void> | undefined;

/** Begun when the text gets the focus, so that it is there for a paste made offline later. */
function load(): Promise<void> {
  loading ??= import("./convert").then(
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
const notice = new Notice();

const cleaned = (text: string) => text.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd");

function clipOf(data: DataTransfer): Clip {
  return {
    text: cleaned(data.getData("text/plain") || data.getData("text/uri-list")),
    html: data.getData("text/html"),
    language: /"mode":\s*"([\w+#-]+)"/.exec(data.getData("vscode-editor-data"))?.[1],
  };
}

const isAddress = (text: string) => /^(https?:\/\/|mailto:|www\.)\S+$/.test(text);

function isRich({ text, html, language }: Clip, spot: Spot): boolean {
  if (spot.verbatim) return false;
  if (language) return !/^(markdown|mdx|plaintext)$/.test(language);
  return Boolean(html) && (!isAddress(text) || /<img\b/i.test(html));
}

/** The content, or else what to say about falling back to the plain text. */
function converted({ text, html, language }: Clip, spot: Spot): Content | string | undefined {
  if (!converter) return "the part of the editor that keeps formatting has not loaded.";
  if (language)
    return converter.fromCode(
      text,
      language.replace(/react$|(?<=shell)script$/, ""),
      spot.surroundings,
    );
  if (html.length > MOST_HTML) return "formatting is kept for up to 5 million characters of HTML.";
  try {
    return converter.fromHtml(cleaned(html), spot.surroundings);
  } catch (error) {
    if (error instanceof converter.TooManyCells) return "a table can have up to 50,000 cells.";
    reportError(error);
    return "its formatting could not be read.";
  }
}

function placeText(spot: Spot, text: string, own = false): TransactionSpec | undefined {
  const blocks = blocksIn(spot, text, own);
  return blocks ? placeRich(spot, blocks, text) : placePlain(spot, text, own);
}

class Paster {
  /** Ends the wait of a paste that came before the converter. */
  private finish: (() => void) | undefined;
  private destroyed = false;

  constructor(
    private view: EditorView,
    private refuse: (reason: string) => void,
  ) {
    if (view.hasFocus) void load();
  }

  destroy(): void {
    this.destroyed = true;
    this.finish?.();
  }

  /** False leaves it to the handlers after this one. */
  take(data: DataTransfer, dropped: boolean): boolean {
    const clip = clipOf(data);
    const files = droppedIn(data);
    const spot = new Spot(this.view.state);
    // A spreadsheet also offers a picture of its cells, and a file manager the names of its files.
    if (files.length > 0 && (!clip.html || spot.verbatim) && (dropped || !clip.text)) {
      void this.takeFiles(files);
      return true;
    }
    notice.remove();
    if (!isRich(clip, spot)) {
      const becomesLink = isAddress(clip.text) && spot.from < spot.to && !spot.verbatim;
      if (!clip.text) return true;
      return !becomesLink && this.apply(placeText(spot, clip.text, clip.text === copied));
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
    if (!writable) notice.lasting("Nothing was pasted: the text was locked or replaced just then.");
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
    const spot = new Spot(this.view.state);
    const content = converted(clip, spot);
    if (typeof content !== "object") {
      if (clip.text) this.apply(placeText(spot, clip.text));
      if (content) notice.lasting(`${clip.text ? AS_PLAIN : "Nothing was pasted"}: ${content}`);
      return;
    }
    if (!content.isEmpty) this.apply(placeRich(spot, content, clip.text));
    else if (clip.text.trim()) this.apply(placeText(spot, clip.text));
    const losses = [...content.losses];
    if (spot.cell && content.isFlattened) losses.push("A cell holds only lines of text.");
    if (losses.length > 0) notice.lasting(`Not all could be pasted. ${losses.join(" ")}`);
  }

  /** All of them, one after another, or none. */
  private async takeFiles(files: Dropped[]): Promise<void> {
    const texts: string[] = [];
    for (const each of files) {
      const { file } = each;
      if (file.type.startsWith("image/")) return this.refuse(NO_UPLOAD);
      const tooLarge = file.size > MOST_DROPPED_BYTES && "It is larger than 10 MB.";
      const reason = (await whyNotText(each)) ?? tooLarge;
      const text = reason ? undefined : await decoded(file);
      if (text === undefined) {
        const why = reason || "It is not in UTF-8. Open it from the home page instead.";
        return this.refuse(
          `${file.name} could not be added${files.length > 1 ? ", so none was" : ""}. ${why}`,
        );
      }
      texts.push(cleaned(text));
    }
    const joined = texts.reduce((all, text) => `${all.trimEnd()}\n\n${text}`);
    if (this.isWritable()) this.apply(placeText(new Spot(this.view.state), joined));
  }
}

async function decoded(file: File): Promise<string | undefined> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function pasting(refuse: (reason: string) => void): Extension {
  return [
    EditorView.clipboardOutputFilter.of((text) => {
      copied = cleaned(text);
      return text;
    }),
    ViewPlugin.define((view) => new Paster(view, refuse), {
      eventObservers: { focus: () => void load() },
      eventHandlers: {
        paste({ clipboardData }, { state }) {
          return !!clipboardData && !state.readOnly && this.take(clipboardData, false);
        },
        drop({ dataTransfer, clientX, clientY }, view) {
          // CodeMirror moves what was dragged from within the text.
          if (!dataTransfer || view.state.readOnly || clipOf(dataTransfer).text === copied)
            return false;
          view.focus();
          const anchor = view.posAtCoords({ x: clientX, y: clientY }, false);
          view.dispatch({ selection: { anchor }, userEvent: "select.pointer" });
          return this.take(dataTransfer, true);
        },
      },
    }),
  ];
}
