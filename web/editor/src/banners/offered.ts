// Drawing banners, and those for work on offer, which both pages show.

import { button, type Child, h } from "../lib/dom";
import { asFile, type FileFormat } from "../lib/files";
import { when } from "../lib/format";
import { isWholeText, type Offer } from "../queue/offers";
import type { Queue } from "../queue/queue";
import { ask } from "../ui/dialog";
import { copyButton, download } from "../ui/transfer";
import { offerWords, type Words } from "./wording";

export function banner({ tone, title, text }: Words, ...tools: Child[]): HTMLElement {
  return h(
    "div",
    { class: `banner is-${tone}` },
    h("p", {}, h("b", {}, title), " ", text),
    h("div", { class: "row" }, ...tools),
  );
}

export function keepers(text: () => string, title: () => string, format?: FileFormat): Child[] {
  const save = () => download(asFile(text(), format), `${title()} (unsaved)`, "md");
  return [copyButton(text), button("Download", save)];
}

/** `offer` gives it as it is at that moment. */
export function offerBanner(queue: Queue, offer: () => Offer, title: () => string): HTMLElement {
  const { kind, at, format } = offer();
  const discard = () => queue.offers.discard(offer());
  const confirm = () =>
    ask({
      title: "Discard the unsaved text?",
      text: "Unless you have copied or downloaded it, it is lost for good.",
      confirm: "Discard",
      action: discard,
    });
  const asks = isWholeText(offer()) || kind === "keys" || kind === "draft";
  const element = banner(
    offerWords(offer(), when(at)),
    ...(kind === "withdrawal" ? [] : keepers(() => offer().text, title, format)),
    button("Discard", asks ? confirm : discard),
  );
  element.dataset.offer = kind;
  return element;
}

/** Builds each child once for its key and never moves it, so that it keeps the focus. */
export class Keyed {
  private built = new Map<unknown, HTMLElement>();

  constructor(private parent: HTMLElement) {}

  draw(wanted: Map<unknown, () => HTMLElement>): void {
    for (const [key, child] of this.built) {
      if (wanted.has(key)) continue;
      this.built.delete(key);
      child.remove();
    }
    let previous: HTMLElement | undefined;
    for (const [key, build] of wanted) {
      const child = this.built.get(key) ?? build();
      if (!this.built.has(key)) {
        this.built.set(key, child);
        if (previous) previous.after(child);
        else this.parent.prepend(child);
      }
      previous = child;
    }
  }
}

/** It changes with anything that the offer's banner shows. */
export const identityOf = ({ key, kind, at }: Offer) => `${key} ${kind} ${at}`;
