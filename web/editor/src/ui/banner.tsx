import type { ComponentChildren } from "preact";

interface BannerProps {
  tone: "info" | "warning" | "danger";
  title: string;
  text: ComponentChildren;
  /** The document that it is about, on a page that shows several. */
  about?: string;
  /** A box to type in, between the words and the buttons. */
  field?: ComponentChildren;
  /** Only the field is there, out of sight. It keeps its focus when the rest appears. */
  unseen?: boolean;
  "data-cause"?: string;
  "data-offer"?: string;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function Banner({
  tone,
  title,
  text,
  about,
  field,
  unseen,
  children,
  ...data
}: BannerProps) {
  return (
    <div class={unseen ? "visually-hidden" : `banner is-${tone}`} {...data}>
      {!unseen && (
        <p>
          {about && <bdi class="banner-about">{about}</bdi>}
          <b>{title}</b> {text}
        </p>
      )}
      {field}
      {!unseen && children && <div class="row">{children}</div>}
    </div>
  );
}
