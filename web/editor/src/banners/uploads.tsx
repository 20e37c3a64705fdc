// The notice for a document's files that are on their way: how far they are, and Cancel.
import { useLayoutEffect, useState } from "preact/hooks";
import { clip, count, fileSize } from "../lib/format";
import type { Upload } from "../queue/uploads";
import type { Page } from "../surface/page";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { useListener } from "../ui/hooks";
import { Notice } from "../ui/notice";
import { STATE_WORDS } from "./wording";

const NAMES_SHOWN = 5;
const CANCEL = "Cancel upload";

class Progress {
  private notice = new Notice();
  /** The size of each upload since there last was none, so that the bar never goes back. */
  private sizes = new Map<string, number>();
  private shown = "";

  constructor(private page: Page) {}

  update(): void {
    const { waiting } = this.page.surface.attacher;
    if (waiting.length === 0) {
      if (this.shown) this.notice.remove();
      this.shown = "";
      this.sizes.clear();
      return;
    }
    const [first] = waiting;
    const what = waiting.length === 1 ? clip(first?.name ?? "", 40) : count(waiting.length, "file");
    const { text, percent } = this.state(waiting, what);
    if (this.shown === `${text} ${percent}`) return;
    this.shown = `${text} ${percent}`;
    const cancel = () => this.cancel();
    // A wait may last for hours, so its notice can be dismissed.
    if (percent === undefined)
      this.notice.lasting(text, " ", <Button onClick={cancel}>{CANCEL}</Button>);
    // The figure is in the bar, which a screen reader does not read out at each step.
    else
      this.notice.waiting(
        [text, <progress aria-label="Uploaded" max={100} value={percent} />],
        cancel,
        CANCEL,
      );
  }

  private state(waiting: Upload[], what: string): { text: string; percent?: number } {
    const { queue, state } = this.page.connection;
    const { current } = queue.uploads;
    for (const { key, file } of waiting) this.sizes.set(key, file.size);
    const moving = waiting.some(({ key }) => key === current?.key) ? current?.sentBytes : undefined;
    const setback = waiting.map((upload) => queue.uploads.setbackOf(upload)).find(Boolean);
    const reason = moving === undefined && (setback ?? state.reason);
    if (reason) {
      const unreachable =
        state.name === "live" ? "The upload broke off." : "The server cannot be reached.";
      return { text: `${STATE_WORDS[reason]?.title ?? unreachable} Waiting to upload ${what}.` };
    }
    const elsewhere = waiting.every(({ tab }) => tab !== queue.tabs.id && queue.tabs.isOpen(tab));
    if (elsewhere) return { text: `Another tab is uploading ${what}.` };
    const total = [...this.sizes.values()].reduce((sum, size) => sum + size, 0);
    const left = waiting.reduce((sum, { file }) => sum + file.size, 0);
    const percent = Math.floor((100 * (total - left + (moving ?? 0))) / (total || 1));
    return { text: `Uploading ${what} (${fileSize(left)})`, percent };
  }

  /** Several may be an hour's work offline, and the browser may have their only copy. */
  private cancel(): void {
    const { attacher, view } = this.page.surface;
    const { waiting } = attacher;
    const action = () => {
      for (const upload of waiting) attacher.cancel(upload);
    };
    if (waiting.length < 2) {
      action();
      view.focus();
      return;
    }
    const names = waiting.slice(0, NAMES_SHOWN).map(({ name }) => clip(name, 40));
    if (waiting.length > NAMES_SHOWN) names.push(`${waiting.length - NAMES_SHOWN} more`);
    void ask({
      title: `Give up ${count(waiting.length, "upload")}?`,
      text: `${new Intl.ListFormat("en").format(names)} will be taken out of the text.`,
      confirm: "Take them out",
      action,
    });
  }
}

export function UploadNotice({ page }: { page: Page }) {
  const { queue, changed } = page.connection;
  const [progress] = useState(() => new Progress(page));
  useListener([queue.changed, queue.uploads.progressed, changed], () => progress.update());
  useLayoutEffect(() => progress.update(), []);
  return null;
}
