// The banners of a document: one notice at most, an action that failed, and what is on offer.
import { useState } from "preact/hooks";
import { messageOf, Refusal } from "../lib/api";
import { Signal } from "../lib/signal";
import { randomId } from "../lib/storage";
import { reasonFor } from "../net/grants";
import { isFinal, type Reason } from "../net/machine";
import { type Page, titleOf } from "../surface/page";
import { Banner } from "../ui/banner";
import { DismissButton } from "../ui/button";
import { useListener, useSignals } from "../ui/hooks";
import { Crossings } from "./crossings";
import { KeyCatcher } from "./keys";
import { type Notice, Notices } from "./notices";
import { identityOf, OfferBanner } from "./offered";
import { Remedies } from "./remedies";
import { UploadNotice } from "./uploads";

interface Failure {
  message: string;
  /** Set if the connection has a name for its cause, and so knows when that is over. */
  reason?: Reason;
}

/** What is wrong just now. It follows every state of the connection, also one too brief to draw. */
class Troubles {
  readonly changed = new Signal();
  readonly notices: Notices;
  notice: Notice | undefined;
  failure: Failure | undefined;

  constructor({ connection, surface }: Page) {
    this.notices = new Notices(connection, () => this.update());
    let before = connection.state;
    connection.changed.on(() => {
      const back = connection.state !== before && connection.state.name === "live";
      before = connection.state;
      if (back && this.failure?.reason) this.failure = undefined;
      this.update();
    });
    connection.queue.changed.on(() => this.update());
    surface.actions.failed.on((error) => {
      const reason = reasonFor(error);
      const named = error instanceof Refusal && (error.transient || isFinal(reason));
      // A write may be the first to find the damage; the connection then says what it means.
      if (reason === "projection-stale") connection.renew();
      this.setFailure({ message: messageOf(error), reason: named ? reason : undefined });
    });
    this.update();
  }

  setFailure(failure: Failure | undefined): void {
    this.failure = failure;
    this.update();
  }

  private update(): void {
    this.notice = this.notices.current();
    if (this.notice && this.notice.cause === this.failure?.reason) this.failure = undefined;
    this.changed.emit();
  }
}

export function Banners({ page }: { page: Page }) {
  const { api, connection, surface } = page;
  const { queue } = connection;
  const [troubles] = useState(() => new Troubles(page));
  useSignals([troubles.changed]);
  const { notice, failure } = troubles;

  const [caught, setCaught] = useState<string>();
  useListener([surface.displaced], () => setCaught(`offer:${api.slug}:${randomId()}`));
  // A newer catcher may have taken this one's place, and has yet to be drawn.
  const release = () => setCaught((newest) => (newest === caught ? undefined : newest));

  return (
    <div role="alert" class="banners">
      {notice && (
        <Banner
          key={notice.title + notice.text}
          tone={notice.tone}
          title={notice.title}
          text={notice.text}
          data-cause={notice.cause}
        >
          {notice.past ? (
            <DismissButton onClick={() => troubles.notices.dismiss()} />
          ) : (
            <Remedies page={page} cause={notice.cause} />
          )}
        </Banner>
      )}
      {failure && (
        <Banner key={failure} tone="warning" title="That did not work." text={failure.message}>
          <DismissButton onClick={() => troubles.setFailure(undefined)} />
        </Banner>
      )}
      {queue
        .offered(api.slug)
        .filter(({ key }) => key !== caught)
        .map((offer) => (
          <OfferBanner
            key={identityOf(offer)}
            queue={queue}
            offer={offer}
            title={() => titleOf(page)}
          />
        ))}
      <Crossings queue={queue} about={(slug) => slug === api.slug} />
      <UploadNotice page={page} />
      {caught && <KeyCatcher key={caught} page={page} offerKey={caught} onDone={release} />}
    </div>
  );
}
