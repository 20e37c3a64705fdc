// Files that are dropped, pasted or picked. Text goes in as text, and the rest is attached.

import type { EditorView } from "@codemirror/view";
import { type Attacher, MOST_FILES, notAdded } from "../attachments/attacher";
import { type Dropped, whyNotText } from "../lib/dropped";
import { count } from "../lib/format";
import { cleaned } from "../text/lines";
import { Action } from "../ui/action";
import type { Place, Places } from "./places";
import { isImage, placeReferences, referenceTo } from "./references";
import { placeText } from "./source";
import type { Spot } from "./spot";

const MOST_TEXT_BYTES = 10_000_000;

export const LOCKED = "Nothing was pasted: the text was locked or replaced just then.";

async function decoded(file: File): Promise<string | undefined> {
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export class FileTaker {
  constructor(
    private view: EditorView,
    private places: Places,
    private attacher: Attacher,
    private refuse: (error: unknown) => void,
  ) {}

  /** One after another at the selection, all of them or none. With `attachAll`, text files too. */
  take(files: Dropped[], attachAll = false): void {
    this.run(
      files.length === 1 ? (files[0]?.file.name ?? "") : count(files.length, "file"),
      async (place, signal) => {
        if (files.length > MOST_FILES)
          throw new Error(`Add at most ${MOST_FILES} files at a time.`);
        const pieces: (File | string)[] = [];
        for (const each of files) pieces.push(await this.read(each, attachAll, files.length));
        const attached = pieces.filter((piece) => piece instanceof File);
        await this.add(attached, place, signal, (spot, paths) => {
          const texts = pieces.map((piece) =>
            piece instanceof File
              ? referenceTo(piece, paths[attached.indexOf(piece)] ?? "")
              : piece,
          );
          const spec =
            attached.length === pieces.length
              ? placeReferences(spot, texts)
              : placeText(
                  spot,
                  texts.reduce((all, text) => `${all.trimEnd()}\n\n${text}`),
                );
          this.places.land(spot, spec);
        });
      },
    );
  }

  /** Attaches the pictures of a paste, which `write` then puts at what is now the selection. */
  takePictures(files: File[], write: (spot: Spot, paths: string[]) => void): void {
    this.run(count(files.length, "picture"), (place, signal) =>
      this.add(files, place, signal, write),
    );
  }

  private run(what: string, work: (place: Place, signal: AbortSignal) => Promise<void>): void {
    const place = this.places.keep();
    void new Action(this.refuse)
      .run({ doing: `Adding ${what}`, work: ({ signal }) => work(place, signal) })
      .finally(() => this.places.release(place));
  }

  private async add(
    files: File[],
    place: Place,
    signal: AbortSignal,
    write: (spot: Spot, paths: string[]) => void,
  ): Promise<void> {
    let spot: Spot | undefined;
    const destination = {
      mentions: (path: string) => this.view.state.doc.toString().includes(path),
      write: (paths: string[]) => {
        spot = this.places.spotAt(place);
        if (spot) write(spot, paths);
        return spot !== undefined;
      },
    };
    await this.attacher.add(files, destination, signal);
    if (!spot) throw new Error(LOCKED);
  }

  /** Its text, or the file itself if it is to be attached. */
  private async read(dropped: Dropped, attach: boolean, among: number): Promise<File | string> {
    const { file, isFolder } = dropped;
    const refused = (why: string) => new Error(notAdded(file.name, among, why));
    if (isFolder) throw refused("It is a folder. Drop the files that are inside it.");
    const mayBeText = !attach && !isImage(file) && file.size <= MOST_TEXT_BYTES;
    const text = mayBeText && !(await whyNotText(dropped)) ? await decoded(file) : undefined;
    if (text !== undefined) return cleaned(text);
    const reason = this.attacher.whyNot(file);
    if (reason) throw refused(reason);
    return file;
  }
}
