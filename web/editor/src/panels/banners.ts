import { messageOf, Refusal } from "../lib/api";
import { ask } from "../lib/dialog";
import { button, type Child, fill, h } from "../lib/dom";
import { clip, when } from "../lib/format";
import { iconButton } from "../lib/icons";
import { copyButton, download } from "../lib/transfer";
import { type Page, titleOf } from "../page";
import type { Entry } from "../review/outbox";
import type { News } from "../sync/connection";
import type { Reason } from "../sync/machine";
import type { Rescued } from "../sync/rescue";
import { NO_ACCESS, newsWords, OWN_PAUSE, STATE_WORDS, UNREACHABLE, type Words } from "./wording";

/** Good news goes away by itself. */
const INFO_MS = 12_000;

function banner({ tone, title, text }: Words, ...tools: Child[]): HTMLElement {
  return h(
    "div",
    { class: `banner is-${tone}` },
    h("p", {}, h("b", {}, title), " ", text),
    h("div", { class: "row" }, ...tools),
  );
}

export class Banners {
  readonly element = h("div", { role: "alert", class: "banners" });
  private news = new Map<News["type"], News>();
  private failure: { message: string } | undefined;
  /** Each banner is built once for what it is about, so its buttons keep their focus. */
  private built = new Map<unknown, HTMLElement>();

  constructor(private page: Page) {
    const { connection, outbox, surface } = page;
    for (const source of [connection, connection.rescue, outbox])
      source.changed.on(() => this.draw());
    connection.news.on((news) => {
      this.news.set(news.type, news);
      if (newsWords(news).tone === "info") setTimeout(() => this.dismiss(news), INFO_MS);
      this.draw();
    });
    surface.actions.failed.on((error) => {
      // A write may be the first to find the damage; the connection then says what it means.
      if (error instanceof Refusal && error.code === "PROJECTION_STALE") connection.renew();
      this.failure = { message: messageOf(error) };
      this.draw();
    });
  }

  private draw(): void {
    const { connection, outbox } = this.page;
    const wanted = new Map<unknown, () => HTMLElement>();
    const delayed = outbox.delay?.code.toLowerCase().replaceAll("_", "-") as Reason | undefined;
    const reason = connection.state.reason ?? delayed;
    const words = reason && this.wordsFor(reason);
    const damaged = connection.state.name === "stopped" && reason === "projection-stale";
    if (words && damaged) wanted.set(connection.state, () => this.ofDamage(words));
    else if (words) wanted.set(words, () => this.ofState(reason, words));
    else if (connection.paused) wanted.set(OWN_PAUSE, () => banner(OWN_PAUSE));
    if (connection.state.name === "stopped") this.news.clear();
    // "Nothing was lost" must not stand beside the next trouble.
    if (words) this.news.delete("session-renewed");
    for (const news of this.news.values()) wanted.set(news, () => this.ofNews(news));
    for (const copy of connection.rescue.copies) wanted.set(copy, () => this.ofRescued(copy));
    for (const entry of outbox.entries)
      if (entry.refusal) wanted.set(entry, () => this.ofRefused(entry));
    const { failure } = this;
    if (failure) wanted.set(failure, () => this.ofFailure(failure.message));

    const before = this.built;
    if (wanted.size === before.size && [...wanted.keys()].every((key) => before.has(key))) return;
    this.built = new Map([...wanted].map(([key, build]) => [key, before.get(key) ?? build()]));
    fill(this.element, ...this.built.values());
  }

  private wordsFor(reason: Reason): Words | undefined {
    const { connection } = this.page;
    if (reason === "unauthorized" && !connection.visit) return NO_ACCESS;
    return reason === "offline" && !connection.role ? UNREACHABLE : STATE_WORDS[reason];
  }

  private dismiss(news: News): void {
    if (this.news.get(news.type) === news) this.news.delete(news.type);
    this.draw();
  }

  private keepers(text: () => string): HTMLElement[] {
    const save = () => download(text(), `${titleOf(this.page)} (unsaved)`, "md");
    return [copyButton(text), button("Download", save)];
  }

  private ofState(reason: Reason, words: Words): HTMLElement {
    const { api, connection } = this.page;
    switch (reason) {
      case "live-authority-unavailable":
      case "store-unavailable":
        return banner(words, ...this.keepers(() => connection.replica?.text.toString() ?? ""));
      case "paused":
        return banner(
          words,
          button("Try again", () => connection.retry()),
        );
      case "unauthorized":
      case "not-found":
        return banner(words, h("a", { class: "button", href: api.root.href }, "All documents"));
      default:
        return banner(words);
    }
  }

  private ofDamage(words: Words): HTMLElement {
    const { api, connection, surface } = this.page;
    const retry = button("Try again", () => connection.retry());
    const heal = (markdown: string) =>
      ask({
        title: "Start a new history",
        text: "The last good text becomes the document. The damaged records are set aside, not erased.",
        confirm: "Start a new history",
        action: () => api.send("POST", "replace", { markdown }).then(() => connection.retry()),
      });
    api.get<{ markdown: string; role?: string }>("state").then(
      ({ markdown, role = connection.visit?.role }) => {
        if (connection.replica) return;
        surface.showText(markdown);
        const redundant = connection.rescue.copies.find(({ text }) => text === markdown);
        if (redundant) void connection.rescue.discard(redundant);
        if (role === "owner") retry.after(button("Start a new history", () => heal(markdown)));
      },
      (error) => surface.actions.failed.emit(error),
    );
    return banner(words, retry);
  }

  private ofNews(news: News): HTMLElement {
    // Unsaved text has a banner of its own, which outlasts this one.
    const text = news.type === "history-replaced" ? news.previousText : "";
    const offered = text && !this.page.connection.rescue.copies.some((copy) => copy.text === text);
    return banner(
      newsWords(news),
      ...(offered ? this.keepers(() => text) : []),
      iconButton("close", "Dismiss", () => this.dismiss(news)),
    );
  }

  private ofRescued(copy: Rescued): HTMLElement {
    const title = "Some of your edits were not saved.";
    const text = `This browser has kept the text as you had it at ${when(copy.at)}. Copy or download it.`;
    const discard = () =>
      ask({
        title: "Discard the unsaved text?",
        text: "Unless you have copied or downloaded it, it is lost for good.",
        confirm: "Discard",
        action: () => this.page.connection.rescue.discard(copy),
      });
    return banner(
      { tone: "danger", title, text },
      ...this.keepers(() => copy.text),
      button("Discard", discard),
    );
  }

  private ofRefused(entry: Entry): HTMLElement {
    const { intent, refusal } = entry;
    const written = "text" in intent ? intent.text : "content" in intent ? intent.content : "";
    const title = `Your ${intent.type.split(".")[0]}${written && ` “${clip(written, 60)}”`} was not saved.`;
    return banner(
      { tone: "danger", title, text: refusal ?? "" },
      ...(written ? this.keepers(() => written) : []),
      button("Discard", () => this.page.outbox.remove(entry)),
    );
  }

  private ofFailure(text: string): HTMLElement {
    const dismiss = () => {
      this.failure = undefined;
      this.draw();
    };
    return banner(
      { tone: "warning", title: "That did not work.", text },
      iconButton("close", "Dismiss", dismiss),
    );
  }
}
