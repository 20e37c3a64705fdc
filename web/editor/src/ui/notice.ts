// Short lines at the foot of the screen about what the person has set going.
import { type Child, fill, h } from "../lib/dom";
import { iconButton } from "./icons";

const PASSING_MS = 5000;

const tray = h("div", { class: "notices", "aria-live": "polite" });

/** A modal dialog makes all that is outside it inert, so the notices go into the topmost one. */
export function raiseNotices(): void {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (tray.parentElement !== host) host.append(tray);
}

export class Notice {
  private element = h("div");

  /** It shows only once the wait is long enough to notice. */
  waiting(text: string, tool?: Child): void {
    this.show("notice is-waiting", [text], tool);
  }

  passing(text: string): void {
    this.show("notice", [text]);
    setTimeout(() => this.remove(), PASSING_MS);
  }

  lasting(...parts: Child[]): void {
    this.show(
      "notice",
      parts,
      iconButton("close", "Dismiss", () => this.remove()),
    );
  }

  remove(): void {
    this.element.remove();
  }

  private show(className: string, parts: Child[], tool?: Child): void {
    this.element.className = className;
    fill(this.element, h("p", {}, ...parts), tool);
    raiseNotices();
    if (!this.element.isConnected) tray.append(this.element);
  }
}
