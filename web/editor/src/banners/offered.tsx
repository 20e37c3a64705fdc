// The banners for work on offer, which both pages show.
import { asFile, type FileFormat } from "../lib/files";
import { when } from "../lib/format";
import { download, downloadAs } from "../lib/transfer";
import { isWholeText, type Offer } from "../queue/offers";
import type { Queue } from "../queue/queue";
import { Banner } from "../ui/banner";
import { Button, CopyButton } from "../ui/button";
import { ask } from "../ui/dialog";
import { offerWords } from "./wording";

interface KeepersProps {
  text: () => string;
  title: () => string;
  format?: FileFormat;
}

export function Keepers({ text, title, format }: KeepersProps) {
  const save = () => download(asFile(text(), format), `${title()} (unsaved)`, "md");
  return (
    <>
      <CopyButton text={text} />
      <Button onClick={save}>Download</Button>
    </>
  );
}

interface OfferProps {
  queue: Queue;
  offer: Offer;
  /** That of its document. */
  title: () => string;
}

export function OfferButtons({ queue, offer, title }: OfferProps) {
  const { key, kind, text, format, file, retries } = offer;
  const discard = () => queue.offers.discard(offer);
  const confirm = () =>
    ask({
      title: `Discard the unsaved ${file ? "file" : "text"}?`,
      text: `Unless you have ${file ? "" : "copied or "}downloaded it, it is lost for good.`,
      confirm: "Discard",
      action: discard,
    });
  const asks = isWholeText(offer) || ["keys", "draft", "file"].includes(kind);
  return (
    <>
      {retries && <Button onClick={() => queue.uploads.tryAgain(key)}>Try again</Button>}
      {file && <Button onClick={() => downloadAs(file, text)}>Download</Button>}
      {!file && kind !== "withdrawal" && (
        <Keepers text={() => text} title={title} format={format} />
      )}
      <Button onClick={asks ? confirm : discard}>Discard</Button>
    </>
  );
}

export function OfferBanner({ about, ...props }: OfferProps & { about?: string }) {
  const { offer } = props;
  return (
    <Banner {...offerWords(offer, when(offer.at))} about={about} data-offer={offer.kind}>
      <OfferButtons {...props} />
    </Banner>
  );
}

/** It changes with anything that the offer's banner shows. */
export const identityOf = ({ key, kind, at }: Offer) => `${key} ${kind} ${at}`;
