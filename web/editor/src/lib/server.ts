// The routes that belong to no document or space, called for the account that is signed in.
import { Api, type AuthorKind, type Role } from "./api";
import { standIn } from "./standin";

export interface Account {
  accountId: string;
  handle: string;
  name: string;
  kind: AuthorKind;
}

/** All that an account may read. */
export interface Library {
  documents: {
    slug: string;
    title: string | null;
    role: Role;
    updatedAt: string;
    spaceId?: string | null;
    path?: string | null;
    openMarks: number;
    shareState: string;
    reviewRequested: boolean;
  }[];
  spaces: { spaceId: string; name: string; role: Role }[];
}

export class ServerApi extends Api {
  constructor(root: URL, accountId: string) {
    super(root, "", standIn(accountId));
  }

  override url(path: string): URL {
    return new URL(path, this.root);
  }
}
