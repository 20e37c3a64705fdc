// Short lines at the foot of the screen about what the person has set going.
import { type ComponentChildren, render } from "preact";
import { Button, DismissButton } from "./button";

const PASSING_MS = 5000;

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

/** A modal dialog makes all that is outside it inert, so the notices go into the topmost one. */
export function raiseNotices(): void {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentElement !== host) host.append(tray);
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
  waiting(text: ComponentChildren, cancel?: () => void): void {
    this.show({ text, waiting: true, tool: cancel && <Button onClick={cancel}>Cancel</Button> });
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
