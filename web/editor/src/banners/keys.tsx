// Takes the keys of someone whose place in the text has gone. What they type here is on offer.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Offer } from "../queue/offers";
import { type Page, titleOf } from "../surface/page";
import { Banner } from "../ui/banner";
import { useListener } from "../ui/hooks";
import { OfferButtons } from "./offered";
import { offerWords } from "./wording";

interface KeyCatcherProps {
  page: Page;
  offerKey: string;
  /** It has neither the focus, nor text that has not been discarded. */
  onDone: () => void;
}

/** It takes the focus as it is drawn, and is out of sight until the first key. */
export function KeyCatcher({ page, offerKey: key, onDone }: KeyCatcherProps) {
  const { queue } = page.connection;
  const { slug, account } = page.api;
  const blank: Offer = { key, slug, account, kind: "keys", at: 0, text: "" };
  const [offer, setOffer] = useState(blank);
  const box = useRef<HTMLTextAreaElement>(null);
  const unseen = offer.at === 0;

  useLayoutEffect(() => {
    if (unseen) box.current?.focus({ preventScroll: true });
    else box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [unseen]);

  const check = () => {
    const stored = queue.offers.stored.some((other) => other.key === key);
    if (!stored && document.activeElement !== box.current) onDone();
  };
  useListener([queue.changed], check);

  const keep = (text: string) => {
    const typed = { ...blank, at: Date.now(), text };
    setOffer(typed);
    if (text) void queue.offers.put(typed);
    else queue.offers.discard(typed);
  };
  const field = (
    <textarea
      ref={box}
      aria-label="Keys typed since"
      rows={1}
      dir="auto"
      onInput={(event) => keep(event.currentTarget.value)}
      onBlur={() => queueMicrotask(check)}
    />
  );
  return (
    <Banner
      {...offerWords(blank, "")}
      field={field}
      unseen={unseen}
      data-offer={unseen ? undefined : "keys"}
    >
      <OfferButtons queue={queue} offer={offer} title={() => titleOf(page)} />
    </Banner>
  );
}
