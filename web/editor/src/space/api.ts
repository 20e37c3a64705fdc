import { Api } from "../lib/api";
import { spaceUrl } from "../lib/spaces";

export interface Entry {
  path: string;
  kind: "document" | "file";
  slug?: string;
  title?: string | null;
  openMarks?: number;
  sha256?: string;
  updatedAt: string;
}

export interface DocumentEntry extends Entry {
  slug: string;
}

export const isDocument = (entry: Entry): entry is DocumentEntry => entry.kind === "document";

export const fileRoute = (path: string) =>
  `files/${path.split("/").map(encodeURIComponent).join("/")}`;

/** The routes of one space, called with one link. Its `slug` is the space's id. */
export class SpaceApi extends Api {
  override url(path: string): URL {
    return new URL(`spaces/${encodeURIComponent(this.slug)}${path && `/${path}`}`, this.root);
  }

  override address(token: string): string {
    return spaceUrl(this.root, this.slug, token);
  }
}
