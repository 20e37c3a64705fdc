// Bringing in a folder, a zip or some files. What is left out is named, with its cause.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf, Refusal } from "../lib/api";
import { count } from "../lib/format";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { Field, Input } from "../ui/form";
import { useWindowEvent } from "../ui/hooks";
import { useAction } from "../ui/requests";
import { joined, tidied } from "./paths";
import {
  type Choice,
  chosenIn,
  droppedOn,
  inBatches,
  type Picked,
  type Skipped,
  UNREADABLE,
} from "./picking";
import type { Space } from "./space";
import { type Packed, zipOf } from "./zip";

const TOO_LARGE = 413;

interface Progress {
  added: number;
  skipped: Skipped[];
  /** Unset once it has ended. Without a `share`, there is no telling how long it will take. */
  now?: { doing: string; share?: number };
}

class Import {
  private progress: Progress = { added: 0, skipped: [] };

  constructor(
    private space: Space,
    private folder: string,
    private attempt: Attempt,
    private show: (progress: Progress) => void,
  ) {}

  async run(choosing: Choice | Promise<Choice>): Promise<void> {
    try {
      this.tell("Reading the folder…");
      const { files, skipped } = await choosing;
      for (const { path, error } of skipped) this.skip(path, error);
      const [first] = files;
      if (first && files.length === 1 && /^[^/]+\.zip$/i.test(first.path)) await this.unpack(first);
      else await this.add(files);
    } finally {
      this.show({ ...this.progress, now: undefined });
      await this.space.refresh();
    }
  }

  private unpack({ path, file }: Picked): Promise<void> {
    this.tell(`Sending ${path}…`, 0);
    return this.send(file, (sent) =>
      sent < file.size ? this.tell(`Sending ${path}…`, sent / file.size) : this.tell("Unpacking…"),
    );
  }

  private async add(files: Picked[]): Promise<void> {
    let done = 0;
    for (const batch of inBatches(files)) {
      this.tell(
        `${done.toLocaleString("en")} of ${count(files.length, "file")}…`,
        done / files.length,
      );
      const packed: Packed[] = [];
      for (const { path, file } of batch) {
        const bytes = await file.arrayBuffer().catch(() => this.skip(path, UNREADABLE));
        if (bytes) packed.push({ path, bytes: new Uint8Array(bytes) });
      }
      try {
        if (packed.length > 0) await this.send(zipOf(packed));
      } catch (error) {
        if (!(error instanceof Refusal && error.status === TOO_LARGE)) throw error;
        for (const { path } of packed) this.skip(path, messageOf(error));
      }
      done += batch.length;
    }
  }

  private async send(zip: Blob, progress: (sent: number) => void = () => {}): Promise<void> {
    const { attempt } = this;
    const route = `import?${new URLSearchParams({ path: this.folder })}`;
    const { added, skipped } = await attempt.write(
      route,
      () =>
        this.space.api.upload<{ added: string[]; skipped: Skipped[] }>(route, zip, {
          signal: attempt.signal,
          progress,
        }),
      ({ added }) => `${count(this.progress.added + added.length, "file")} had been added.`,
    );
    this.progress.added += added.length;
    this.progress.skipped = this.progress.skipped.concat(skipped);
  }

  private skip(path: string, error: string): undefined {
    this.progress.skipped.push({ path: joined(this.folder, path), error });
  }

  private tell(doing: string, share?: number): void {
    this.show({ ...this.progress, now: { doing, share } });
  }
}

function Outcome({ progress }: { progress: Progress | undefined }) {
  const { added = 0, skipped = [], now } = progress ?? {};
  const summary = `Added ${count(added, "file")}${skipped.length > 0 ? `, and skipped ${skipped.length.toLocaleString("en")}` : ""}.`;
  return (
    <>
      {now && (
        <Field label={now.doing}>
          {now.share === undefined ? <progress key="waiting" /> : <progress value={now.share} />}
        </Field>
      )}
      <p aria-live="polite">{progress && !now && summary}</p>
      {skipped.length > 0 && (
        <ul class="listing" tabIndex={0} aria-label="Skipped files">
          {skipped.map(({ path, error }) => (
            <li>
              <bdi>{path}</bdi>
              <small>{error}</small>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

interface ImportingProps {
  space: Space;
  start: string;
  dropped?: Promise<Choice>;
  close: () => void;
}

function Importing({ space, start, dropped, close }: ImportingProps) {
  const [folder, setFolder] = useState(start);
  const [progress, setProgress] = useState<Progress>();
  const { busy, run } = useAction();
  const [folderPicker, filePicker] = [
    useRef<HTMLInputElement>(null),
    useRef<HTMLInputElement>(null),
  ];
  const begin = (choice: Choice | Promise<Choice>) =>
    run({
      doing: "Importing",
      hasCancel: true,
      work: (attempt) => new Import(space, tidied(folder), attempt, setProgress).run(choice),
    });
  useLayoutEffect(() => {
    if (folderPicker.current) folderPicker.current.webkitdirectory = true;
    if (dropped) void begin(dropped);
  }, []);
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) void begin(droppedOn(event.dataTransfer));
  });
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    if (currentTarget.files?.length) void begin(chosenIn(currentTarget.files));
    currentTarget.value = "";
  };
  return (
    <div class="stack">
      <p>Markdown files become documents, and the rest is kept as it is. Nothing is overwritten.</p>
      <Field label="Into the folder">
        <Input
          placeholder="The top of the space"
          readOnly={busy}
          value={folder}
          onValue={setFolder}
        />
      </Field>
      <div class="row wraps">
        <Button
          kind="primary"
          autofocus
          busy={busy}
          onClick={() => busy || folderPicker.current?.click()}
        >
          Choose a folder
        </Button>
        <Button busy={busy} onClick={() => busy || filePicker.current?.click()}>
          Choose a zip or files
        </Button>
        <span class="hint">or drop them here</span>
      </div>
      <input ref={folderPicker} type="file" hidden onChange={picked} />
      <input ref={filePicker} type="file" hidden multiple onChange={picked} />
      <Outcome progress={progress} />
      <div class="row end">
        <Button onClick={close}>{progress && !busy ? "Done" : "Cancel"}</Button>
      </div>
    </div>
  );
}

export function openImport(space: Space, folder = "", dropped?: Promise<Choice>): void {
  openDialog({ title: "Import", class: "moving" }, (close) => (
    <Importing space={space} start={folder} dropped={dropped} close={close} />
  ));
}
