// Takes the keys of someone whose place in the text has gone. What they type here is on offer.
import { h } from "../lib/dom";
import { randomId } from "../lib/storage";
import type { Offer } from "../queue/offers";
import { type Page, titleOf } from "../surface/page";
import { offerBanner } from "./offered";

export class KeyCatcher {
  /** It is out of sight until the first key. */
  readonly element = h("div", { class: "visually-hidden" });
  readonly box = h("textarea", { "aria-label": "Keys typed since", rows: 1, dir: "auto" });
  offer: Offer;

  constructor(private page: Page) {
    const { slug } = page.api;
    this.offer = { key: `offer:${slug}:${randomId()}`, slug, kind: "keys", at: 0, text: "" };
    this.element.append(this.box);
    this.box.addEventListener("input", () => this.keep());
  }

  /** Whether it has the focus, or text that has not been discarded. */
  get needed(): boolean {
    const { stored } = this.page.connection.queue.offers;
    return document.activeElement === this.box || stored.some(({ key }) => key === this.offer.key);
  }

  private keep(): void {
    const { page, element, box } = this;
    const { queue } = page.connection;
    if (!this.offer.at) {
      const banner = offerBanner(
        queue,
        () => this.offer,
        () => titleOf(page),
      );
      // The box stays where it is: moving it would take the focus from it.
      box.before(banner.firstChild as Node);
      box.after(banner.lastChild as Node);
      element.className = banner.className;
      element.dataset.offer = "keys";
      element.scrollIntoView({ block: "nearest" });
    }
    this.offer = { ...this.offer, at: Date.now(), text: box.value };
    if (box.value) void queue.offers.put(this.offer);
    else queue.offers.discard(this.offer);
  }
}
