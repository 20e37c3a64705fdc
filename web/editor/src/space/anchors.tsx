// Links from the panel to the space's documents.
import type { AnchorHTMLAttributes, ComponentChildren } from "preact";
import { addressOf, folderOf, nameOf, withoutEnding } from "./paths";
import type { Space } from "./space";

/** Fragments that a document's page understands, besides its headings. */
export const atLine = (line: number) => `L${line}`;
export const atMark = (id = "") => `:mark=${encodeURIComponent(id)}`;
export const AT_RECORD = ":record";

/** With a modifier, a click is the browser's: a new tab or window. */
export const isPlain = (event: MouseEvent) =>
  event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** The type under which a drag holds the path of an entry or a folder. */
export const DRAGGED_PATH = "application/x-coedit-path";

/** In place of the address, which holds the space's token, a drag gets a link for the open document. */
export function carry({ current }: Space, path: string, transfer: DataTransfer): void {
  const label = withoutEnding(nameOf(path)).replace(/[[\]\\*_`<]/g, "\\$&");
  transfer.clearData();
  transfer.effectAllowed = "copyMove";
  transfer.setData("text/plain", `[${label}](${addressOf(current?.path ?? "", path)})`);
  transfer.setData(DRAGGED_PATH, path);
}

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
  const onDragStart = ({ dataTransfer }: DragEvent) => {
    const path = space.documents.find((entry) => entry.slug === slug)?.path;
    if (path && dataTransfer) carry(space, path, dataTransfer);
  };
  return (
    <a href={space.urlOf(slug, fragment)} onClick={onClick} onDragStart={onDragStart} {...rest} />
  );
}

export function PathName({ path }: { path: string }) {
  return (
    <span class="path-name">
      <bdi>{nameOf(path)}</bdi> {folderOf(path) && <bdi class="hint">{folderOf(path)}</bdi>}
    </span>
  );
}
