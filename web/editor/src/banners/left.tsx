// On the home page and a space's: what this browser holds for any document. The page sends it, or offers it.
import { documentUrl } from "../lib/api";
import { UNTITLED, visitsTo } from "../lib/visits";
import type { Queue } from "../queue/queue";
import { Banner } from "../ui/banner";
import { useSignals } from "../ui/hooks";
import { Crossings } from "./crossings";
import { identityOf, OfferBanner } from "./offered";
import { STATE_WORDS } from "./wording";

function titleOf(queue: Queue, slug: string): string {
  const visits = visitsTo(slug);
  const known = [...visits, ...queue.offered(slug)].find(({ title }) => title);
  return known?.title ?? (visits.length > 0 ? UNTITLED : `Document ${slug}`);
}

function Waiting({ queue, slug, token }: { queue: Queue; slug: string; token: string }) {
  const delay = queue.delay(slug);
  const why = delay && (STATE_WORDS[delay]?.title ?? "The server cannot be reached.");
  return (
    <Banner
      tone="info"
      about={titleOf(queue, slug)}
      title="Some changes are not saved yet."
      text={`${why ?? ""} They are sent while this page or the document is open.`}
    >
      <a class="button" href={documentUrl(queue.browser.root, slug, token)}>
        Open
      </a>
    </Banner>
  );
}

/** With `about`, only for the documents that it picks. */
export function LeftWork({
  queue,
  about = () => true,
}: {
  queue: Queue;
  about?: (slug: string) => boolean;
}) {
  useSignals([queue.changed]);
  const left = queue.waiting().filter(({ slug, tab }) => about(slug) && !queue.tabs.isOpen(tab));
  const tokens = new Map(left.map(({ slug, token }) => [slug, token]));
  return (
    <section class="left-work" aria-live="polite">
      {[...tokens].map(([slug, token]) => (
        <Waiting key={slug} queue={queue} slug={slug} token={token} />
      ))}
      {queue
        .offered()
        .filter(({ slug }) => about(slug))
        .map((offer) => {
          const title = () => titleOf(queue, offer.slug);
          return (
            <OfferBanner
              key={identityOf(offer)}
              queue={queue}
              offer={offer}
              title={title}
              about={title()}
            />
          );
        })}
      <Crossings queue={queue} about={about} titleOf={(slug) => titleOf(queue, slug)} />
    </section>
  );
}
