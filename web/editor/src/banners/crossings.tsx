// The banners for offline edits that met other people's, which both pages show.
import type { Crossing } from "../queue/crossing";
import type { Queue } from "../queue/queue";
import { Banner } from "../ui/banner";
import { DismissButton } from "../ui/button";
import { crossingWords } from "./wording";

interface CrossingsProps {
  queue: Queue;
  about: (slug: string) => boolean;
  titleOf?: (slug: string) => string;
}

export function Crossings({ queue: { shelf }, about, titleOf }: CrossingsProps) {
  const crossings = [...shelf.all<Crossing>("crossing")].filter(([, { slug }]) => about(slug));
  return (
    <>
      {crossings.map(([key, crossing]) => (
        <Banner key={key} {...crossingWords(crossing)} about={titleOf?.(crossing.slug)}>
          <DismissButton onClick={() => shelf.remove(key)} />
        </Banner>
      ))}
    </>
  );
}
