// Links from the panel to the space's documents.
import type { AnchorHTMLAttributes, ComponentChildren } from "preact";
import { folderOf, nameOf } from "./paths";
import type { Space } from "./space";

/** Fragments that a document's page understands, besides its headings. */
export const atLine = (line: number) => `L${line}`;
export const atMark = (id = "") => `:mark=${encodeURIComponent(id)}`;

/** With a modifier, a click is the browser's: a new tab or window. */
export const isPlain = (event: MouseEvent) =>
  event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

interface DocumentLinkProps extends Pick<AnchorHTMLAttributes, "class" | "tabIndex"> {
  space: Space;
  slug: string;
  fragment?: string;
  children: ComponentChildren;
}

export function DocumentLink({ space, slug, fragment, ...rest }: DocumentLinkProps) {
  const onClick = (event: MouseEvent) => {
    if (!isPlain(event)) return;
    event.preventDefault();
    void space.open(slug, fragment);
  };
  return <a href={space.urlOf(slug, fragment)} onClick={onClick} {...rest} />;
}

export function PathName({ path }: { path: string }) {
  return (
    <span class="path-name">
      <bdi>{nameOf(path)}</bdi> {folderOf(path) && <bdi class="hint">{folderOf(path)}</bdi>}
    </span>
  );
}
