// What the queue lends to its parts.
import type { Api } from "../lib/api";
import type { Visit } from "../lib/visits";
import type { Reason, State } from "../net/machine";
import type { Browser } from "./browser";
import type { Offers } from "./offers";
import type { Shelf } from "./shelf";
import type { Tabs } from "./tabs";
import type { Edits } from "./unsent";

export type Link = Pick<Api, "slug" | "token">;

/** For the parts that keep work. */
export interface Keeping {
  readonly browser: Browser;
  readonly shelf: Shelf;
  readonly tabs: Tabs;
  readonly offers: Offers;
  unsent(): Edits[];
}

/** The connection of the document on this page. */
export interface OwnConnection {
  readonly api: Api;
  readonly state: State;
  readonly visit: Visit | undefined;
  inherit(): void;
}

/** For the parts that also send it. */
export interface Sending extends Keeping {
  readonly connection: OwnConnection | undefined;
  api(link: Link): Api;
  noteDelay(lane: string, reason: Reason | undefined): void;
}
