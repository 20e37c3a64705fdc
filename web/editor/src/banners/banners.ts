// The banners of a document: one notice at most, an action that failed, and what is on offer.
import { messageOf, Refusal } from "../lib/api";
import { button, type Child, h } from "../lib/dom";
import { reasonFor } from "../net/grants";
import { isFinal, type Reason } from "../net/machine";
import { type Page, titleOf } from "../surface/page";
import { ask } from "../ui/dialog";
import { iconButton } from "../ui/icons";
import { KeyCatcher } from "./keys";
import { HOLDS, type Notice, Notices } from "./notices";
import { banner, identityOf, Keyed, keepers, offerBanner } from "./offered";

interface Failure {
  message: string;
  /** Set if the connection has a name for its cause, and so knows when that is over. */
  reason?: Reason;
}

export class Banners {
  readonly element = h("div", { role: "alert", class: "banners" });
  private children = new Keyed(this.element);
  private notices: Notices;
  private failure: Failure | undefined;
  private catcher: KeyCatcher | undefined;
  private title = () => titleOf(this.page);

  constructor(private page: Page) {
    const { connection, surface } = page;
    this.notices = new Notices(connection, () => this.draw());
    let before = connection.state;
    connection.changed.on(() => {
      const back = connection.state !== before && connection.state.name === "live";
      before = connection.state;
      if (back && this.failure?.reason) this.failure = undefined;
      this.draw();
    });
    connection.queue.changed.on(() => this.draw());
    surface.actions.failed.on((error) => this.fail(error));
    surface.displaced.on(() => this.catchKeys());
    this.draw();
  }

  private fail(error: unknown): void {
    const reason = reasonFor(error);
    const named = error instanceof Refusal && (error.transient || isFinal(reason));
    // A write may be the first to find the damage; the connection then says what it means.
    if (reason === "projection-stale") this.page.connection.renew();
    this.failure = { message: messageOf(error), reason: named ? reason : undefined };
    this.draw();
  }

  private catchKeys(): void {
    const catcher = new KeyCatcher(this.page);
    this.element.append(catcher.element);
    catcher.box.focus({ preventScroll: true });
    catcher.box.addEventListener("blur", () => queueMicrotask(() => this.draw()));
    this.catcher?.element.remove();
    this.catcher = catcher;
    this.draw();
  }

  private draw(): void {
    const { api, connection } = this.page;
    const { queue } = connection;
    if (this.catcher && !this.catcher.needed) {
      this.catcher.element.remove();
      this.catcher = undefined;
    }
    const wanted = new Map<unknown, () => HTMLElement>();
    const notice = this.notices.current();
    if (notice) wanted.set(notice.title + notice.text, () => this.ofNotice(notice));
    if (notice && notice.cause === this.failure?.reason) this.failure = undefined;
    const { failure } = this;
    if (failure) wanted.set(failure, () => this.ofFailure(failure));
    for (const offer of queue.offered(api.slug)) {
      if (offer.key === this.catcher?.offer.key) continue;
      wanted.set(identityOf(offer), () => offerBanner(queue, () => offer, this.title));
    }
    this.children.draw(wanted);
  }

  private ofNotice(notice: Notice): HTMLElement {
    const dismiss = () => iconButton("close", "Dismiss", () => this.notices.dismiss());
    const element = banner(notice, ...(notice.past ? [dismiss()] : this.toolsFor(notice.cause)));
    element.dataset.cause = notice.cause;
    return element;
  }

  private toolsFor(cause: Notice["cause"]): Child[] {
    const { api, connection } = this.page;
    const retry = button("Try again", () => connection.retry());
    if (HOLDS.includes(cause) && connection.role) {
      const text = () => connection.replica?.text.toString() ?? "";
      return keepers(text, this.title, connection.visit?.format);
    }
    switch (cause) {
      case "paused":
        return [retry];
      case "projection-stale":
        this.showLastGoodText(retry);
        return [retry];
      case "sign-in":
        // In another tab, so that this one keeps what it holds.
        return [h("a", { class: "button", href: api.root.href, target: "_blank" }, "Sign in")];
      case "client-too-old":
        return [button("Reload", () => location.reload())];
      case "unauthorized":
      case "unknown-link":
      case "deleted":
      case "not-found":
        return [h("a", { class: "button", href: api.root.href }, "All documents")];
      default:
        return [];
    }
  }

  /** An owner also gets a button that heals the damage. */
  private showLastGoodText(beside: HTMLElement): void {
    const { api, connection, surface } = this.page;
    const heal = (markdown: string) =>
      ask({
        title: "Start a new history",
        text: "The last good text becomes the document. The damaged records are set aside, not erased.",
        confirm: "Start a new history",
        doing: "Starting a new history",
        action: async (_, attempt) => {
          await attempt.send(api, "POST", "replace", { markdown }, "A new history was started.");
          connection.retry();
        },
      });
    api.get<{ markdown: string; role?: string }>("state").then(
      ({ markdown, role = connection.visit?.role }) => {
        if (connection.replica) return;
        surface.showText(markdown);
        connection.queue.offers.dropStored(api.slug, () => markdown);
        if (role === "owner") beside.after(button("Start a new history", () => heal(markdown)));
      },
      (error) => surface.actions.failed.emit(error),
    );
  }

  private ofFailure({ message }: Failure): HTMLElement {
    const dismiss = () => {
      this.failure = undefined;
      this.draw();
    };
    return banner(
      { tone: "warning", title: "That did not work.", text: message },
      iconButton("close", "Dismiss", dismiss),
    );
  }
}
