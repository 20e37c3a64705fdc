// An image of the text as an element. It follows its file, and says why when it cannot show it.
import type { EditorView } from "@codemirror/view";
import { isDark, onTheme } from "../lib/theme";
import { h } from "../text/nodes";
import { DIRECT, pathOf, themeFragment } from "./addresses";
import { documentFiles, type Shown } from "./files";

export interface ImageSpec {
  /** With its escapes and entities already read. */
  address: string;
  alt: string;
  title?: string;
  /** As HTML's attributes. */
  width?: string;
  height?: string;
  /** The caret is in it, so the address may be only half written. */
  typed?: boolean;
}

const TAG = "coedit-image";
const TYPING_PAUSE_MS = 400;

interface Holder extends HTMLElement {
  /** Called when it enters the page. What it returns is called when it leaves. */
  follow?: () => () => void;
}

function newHolder(): Holder {
  if (!customElements.get(TAG)) {
    class ImageHolder extends HTMLElement implements Holder {
      follow: Holder["follow"];
      private stop: (() => void) | undefined;

      connectedCallback(): void {
        this.stop = this.follow?.();
      }

      disconnectedCallback(): void {
        this.stop?.();
      }
    }
    customElements.define(TAG, ImageHolder);
  }
  return Object.assign(document.createElement(TAG), { className: "md-image" });
}

function placeholder(alt: string, cause: string): HTMLElement {
  const words = h("bdi", {}, alt ? `Image: ${alt}` : "Image");
  return h("span", { class: "md-missing" }, words, h("i", {}, cause));
}

function whyNotLoaded(address: string): string {
  if (!address) return "It has no address.";
  return /^http:/i.test(address)
    ? "An http: address is not loaded. Use https:."
    : "Only https: addresses and this document's files are shown.";
}

function keepToTheme(holder: Holder, fragment: string, view: EditorView): void {
  const { follow } = holder;
  const apply = () => {
    holder.hidden = fragment.includes("dark") !== isDark();
    view.requestMeasure();
  };
  holder.follow = () => {
    apply();
    const stops = [onTheme(apply), follow?.()];
    return () => {
      for (const stop of stops) stop?.();
    };
  };
}

/** The element is `aria-busy` while its file is being fetched. */
export function drawImage(view: EditorView, spec: ImageSpec): HTMLElement {
  const { address, alt, title, width, height, typed } = spec;
  const files = view.state.facet(documentFiles);
  const holder = newHolder();
  let shown: Shown | undefined;

  const stand = (cause: string) => {
    holder.replaceChildren(placeholder(alt, cause));
    view.requestMeasure();
  };
  const picture = () => {
    const stated = width || height;
    const image: HTMLImageElement = h("img", {
      referrerpolicy: "no-referrer",
      draggable: "false",
      alt,
      title,
      ...(stated ? { width, height } : files?.sizes.get(address)),
      onload: () => {
        if (!stated) for (const name of ["width", "height"]) image.removeAttribute(name);
        const size = { width: image.naturalWidth, height: image.naturalHeight };
        if (size.width > 0) files?.sizes.set(address, size);
        view.requestMeasure();
      },
      onerror: () =>
        stand(
          /^https:/i.test(address)
            ? "It could not be loaded from its address."
            : "This browser cannot read it as a picture.",
        ),
    });
    holder.replaceChildren(image);
    return image;
  };
  const show = ({ src, cause }: Shown) => {
    if (shown && shown.src === src && shown.cause === cause) return;
    shown = { src, cause };
    holder.ariaBusy = src || cause ? null : "true";
    // An element that is there goes on showing the old picture until it has the new one.
    if (src) (holder.querySelector("img") ?? picture()).src = src;
    else stand(cause ?? "Loading…");
  };

  const path = pathOf(address);
  if (DIRECT.test(address)) show({ src: address });
  else if (!path || !files) show({ cause: whyNotLoaded(address) });
  else holder.follow = () => files.watch(path, show, typed ? TYPING_PAUSE_MS : 0);
  if (themeFragment(address)) keepToTheme(holder, themeFragment(address), view);
  return holder;
}
