// What may follow `[[` or `](`: a space's paths, and after `#` a document's headings.
import { isElsewhere } from "../attachments/addresses";
import type { Entry } from "./api";
import { matching } from "./matching";
import { addressOf, folderOf, nameOf, withoutEnding } from "./paths";
import type { Paths } from "./resolving";

const MOST_OFFERED = 8;
const PICTURE = /\.(avif|bmp|gif|jpe?g|png|svg|webp)$/i;
const OPEN_LINK = /(?:(!?)\[\[([^[\]|]*)|(?:(!)\[[^[\]]*)?\]\(([^()\s<]*))$/;

export interface Offer {
  label: string;
  detail: string;
  /** It takes the place of what was typed after the brackets. */
  text: string;
}

export interface Begun {
  isWiki: boolean;
  isImage: boolean;
  typed: string;
}

export interface Surroundings {
  source: string;
  entries: Entry[];
  paths: Paths;
  /** None, until they have been fetched. */
  headingsOf(path: string): { text: string; id: string }[];
}

/** The link that is still open at the end of `before`. */
export function begunIn(before: string): Begun | undefined {
  const [found, embed, name, image, address = ""] = OPEN_LINK.exec(before) ?? [];
  if (!found || isElsewhere(address)) return undefined;
  return { isWiki: name !== undefined, isImage: Boolean(embed || image), typed: name ?? address };
}

/** The shortest way to name it that leads there. */
function wikiName({ paths, source }: Surroundings, path: string): string | undefined {
  const bare = withoutEnding(path);
  const names = [nameOf(bare), bare, `/${bare}`, `/${path}`];
  return names.find((name) => !/[[\]]/.test(name) && paths.named(source, name) === path);
}

function headingOffers(around: Surroundings, { isWiki, typed }: Begun): Offer[] {
  const { paths, source } = around;
  const stem = typed.slice(0, typed.indexOf("#") + 1);
  const path = isWiki ? paths.named(source, stem) : paths.atAddress(source, stem);
  const headings = path ? around.headingsOf(path) : [];
  const named = headings.map(({ text, id }) => ({ path: id, title: text }));
  return matching(named, typed.slice(stem.length), MOST_OFFERED).map(({ path: id, title }) => ({
    label: title,
    detail: "",
    text: stem + (isWiki && !/[[\]|#*`<\\&$~]/.test(title) ? title : id),
  }));
}

export function offersFor(around: Surroundings, begun: Begun): Offer[] {
  const { isWiki, isImage, typed } = begun;
  if (typed.includes("#")) return headingOffers(around, begun);
  const fitting = around.entries.filter(({ path, kind }) =>
    isImage ? PICTURE.test(path) : path !== around.source && (typed || kind === "document"),
  );
  const query = typed.replace(/^[./]+/, "").replaceAll("%20", " ");
  return matching(fitting, query, MOST_OFFERED).flatMap(({ path }) => {
    const text = isWiki ? wikiName(around, path) : addressOf(around.source, path);
    return text ? { label: nameOf(path), detail: folderOf(path), text } : [];
  });
}
