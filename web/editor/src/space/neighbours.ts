// Where the open document's links and images lead in its space.
import { isElsewhere, unescaped } from "../attachments/addresses";
import { type Neighbour, safeLink } from "../preview/links";
import { entity } from "../syntax/source";
import { toast } from "../ui/toast";
import { fileRoute } from "./api";
import { downloadFile } from "./downloads";
import { askForDocument } from "./new";
import { asDocument, foldersAbove, isMarkdown } from "./paths";
import { fromTop, spelledBy, wikiParts } from "./resolving";
import type { Space } from "./space";
import { openSwitcher } from "./switcher";

/** An ending with a letter in it. `v1.2` has none. */
const ENDING = /\.\d*[a-z][a-z\d]{0,4}$/i;
/** A wiki link names a document, such as `[[Node.js]]`, unless it has one of these. */
const ATTACHED =
  /\.(avif|base|bmp|canvas|csv|docx?|flac|gif|jpe?g|m4a|mkv|mov|mp[34]|og[gv]|pdf|png|pptx?|svg|txt|wav|web[mp]|xlsx?|zip)$/i;

const fragmentOf = (address: string) => /#(.*)/s.exec(address)?.[1] ?? "";

function present(space: Space, path: string, fragment: string): Neighbour {
  const slug = space.byPath.get(path)?.slug;
  if (!slug) return { label: `Download ${path}`, open: () => downloadFile(space, path) };
  return { label: `Open ${path}`, open: () => void space.open(slug, fragment) };
}

function absent(space: Space, path: string | undefined, fileEnding = ENDING): Neighbour {
  const why = path ? `This space has no ${path}.` : "This link leads out of the space.";
  if (!path || !space.canEdit || (fileEnding.test(path) && !isMarkdown(path)))
    return { label: why, missing: true, open: () => toast(why) };
  const wanted = asDocument(path);
  return {
    label: `Create ${wanted}, which does not exist`,
    missing: true,
    open: () =>
      askForDocument(space, wanted, "The link leads to a document that does not exist yet."),
  };
}

/** For the tree as it is now, and the document at `source`. */
export function neighboursOf(space: Space, source: string) {
  const { paths } = space;
  const folders = new Set([...space.byPath.keys()].flatMap(foldersAbove));
  const pages = new URL("d/", space.api.root).href;
  const bySlug = new Map(space.documents.map(({ slug, path }) => [slug, path]));
  const named = (link: string) => {
    const { name, headings } = wikiParts(link);
    const path = paths.named(source, link);
    if (path) return present(space, path, encodeURIComponent(headings.join("#").trim()));
    return name ? absent(space, fromTop(source, name), ATTACHED) : undefined;
  };
  const addressed = (address: string) => {
    const own =
      address.startsWith(pages) && bySlug.get(address.slice(pages.length).replace(/#.*/s, ""));
    if (own) return present(space, own, fragmentOf(address));
    if (/^\s*([#?]|$)/.test(address) || isElsewhere(address)) return undefined;
    const path = paths.atAddress(source, address);
    if (path) return present(space, path, fragmentOf(address));
    // Such as `www.example.com`, or a file that only this document has.
    if (safeLink(address)) return undefined;
    const spelled = spelledBy(source, address);
    if (spelled === undefined || (spelled && !folders.has(spelled))) return absent(space, spelled);
    const open = () => openSwitcher(space, spelled && `${spelled}/`);
    return { label: `List the folder ${spelled}/`, open };
  };
  return (address: string): Neighbour | undefined =>
    /^\[\[.*\]\]$/s.test(address)
      ? named(address.slice(2, -2))
      : addressed(unescaped(address, entity));
}

/** An image's path does not tell whether it was written as an address or as an embed. */
export async function imageIn(space: Space, path: string) {
  await space.firstReading;
  const source = space.current?.path;
  if (!source) return undefined;
  const address = path.replace(/[%#?:]/g, encodeURIComponent);
  const found = space.paths.atAddress(source, address) ?? space.paths.named(source, path);
  if (!found || space.byPath.get(found)?.kind !== "file") return undefined;
  return { api: space.api, route: fileRoute(found) };
}
