// Short lines at the foot of the screen about what the person has set going.
import { type ComponentChildren, render } from "preact";
import { notTold } from "../lib/api";
import { announced } from "./announce";
import { Button, DismissButton } from "./button";

const PASSING_MS = 5000;
const SETTLE_MS = 150;

interface Line {
  text: ComponentChildren;
  tool?: ComponentChildren;
  waiting?: boolean;
}

const lines = new Map<Notice, Line>();
const tray = Object.assign(document.createElement("div"), {
  className: "notices",
  ariaLive: "polite",
});

const announcements = Object.assign(document.createElement("div"), {
  className: "announcements",
  ariaLive: "polite",
});

announced.on((text) => {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  // A dialog may be about to close, and words in a region that has just moved are not read.
  setTimeout(() => announcements.append(line), SETTLE_MS);
  setTimeout(() => line.remove(), PASSING_MS);
});

/**
 * A modal dialog makes all that is outside it inert, so the notices go into the topmost one. Each
 * page calls this at its start, as a screen reader follows only a region that was there before.
 */
export function raiseNotices(): void {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentElement !== host) host.append(tray, announcements);
}

function draw(): void {
  raiseNotices();
  const notices = [...lines].map(([notice, { text, tool, waiting }]) => (
    <div key={notice} class={waiting ? "notice is-waiting" : "notice"}>
      <p>{text}</p>
      {tool}
    </div>
  ));
  render(notices, tray);
}

export class Notice {
  /** It shows only once the wait is long enough to notice. */
  waiting(text: ComponentChildren, cancel?: () => void, label = "Cancel"): void {
    this.show({ text, waiting: true, tool: cancel && <Button onClick={cancel}>{label}</Button> });
  }

  passing(text: string): void {
    this.show({ text });
    setTimeout(() => this.remove(), PASSING_MS);
  }

  lasting(...text: ComponentChildren[]): void {
    this.show({ text, tool: <DismissButton onClick={() => this.remove()} /> });
  }

  remove(): void {
    lines.delete(this);
    draw();
  }

  private show(line: Line): void {
    lines.set(this, line);
    draw();
  }
}

const missed = new Notice();
notTold.on((handles) =>
  missed.lasting(`Not told: @${handles.join(", @")}. A mention reaches only members.`),
);
