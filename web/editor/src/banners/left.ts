// On the home page: what this browser holds for any document. The page sends it, or offers it.
import { documentUrl } from "../lib/api";
import { h } from "../lib/dom";
import { UNTITLED, visitsTo } from "../lib/visits";
import { startQueue } from "../queue/start";
import { banner, identityOf, Keyed, offerBanner } from "./offered";
import { STATE_WORDS } from "./wording";

export function leftWork(root: URL): HTMLElement {
  const queue = startQueue(root);
  const element = h("section", { class: "left-work", "aria-live": "polite" });
  const children = new Keyed(element);
  const titleOf = (slug: string) => {
    const visits = visitsTo(slug);
    const known = [...visits, ...queue.offered(slug)].find(({ title }) => title);
    return known?.title ?? (visits.length > 0 ? UNTITLED : `Document ${slug}`);
  };
  const about = (slug: string, child: HTMLElement) => {
    child.firstElementChild?.prepend(h("bdi", { class: "left-title" }, titleOf(slug)));
    return child;
  };
  const draw = () => {
    const wanted = new Map<unknown, () => HTMLElement>();
    for (const { slug, token, tab } of queue.waiting()) {
      if (queue.tabs.isOpen(tab)) continue;
      const delay = queue.delay(slug);
      const why = delay && (STATE_WORDS[delay]?.title ?? "The server cannot be reached.");
      const text = `${why ?? ""} They are sent while this page or the document is open.`;
      const link = () => h("a", { class: "button", href: documentUrl(root, slug, token) }, "Open");
      const words = { tone: "info", title: "Some changes are not saved yet.", text } as const;
      wanted.set(`${slug} ${text}`, () => about(slug, banner(words, link())));
    }
    for (const offer of queue.offered()) {
      const build = () =>
        offerBanner(
          queue,
          () => offer,
          () => titleOf(offer.slug),
        );
      wanted.set(identityOf(offer), () => about(offer.slug, build()));
    }
    children.draw(wanted);
  };
  queue.changed.on(draw);
  draw();
  return element;
}
