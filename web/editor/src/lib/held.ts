// A page inside another product holds its pass in memory alone. Where a link has its token, such a
// page has a stand-in, so nothing that it stores or links to opens anything.

export const HELD = "~";

export interface Holder {
  readonly token: string;
  /** By this browser's clock. */
  readonly hasExpired: boolean;
  /** Whether there is a pass other than that refused one, by the time it is worth waiting. */
  replaces(refused: string): Promise<boolean>;
  /** The host has ended that pass. */
  noteEnded(token: string): void;
  /** Resolves once the host has given another. */
  next(): Promise<void>;
  /** Goes to another page, and takes the pass along. */
  go(address: string): void;
}

/** Set on such a page, before it starts. */
export let held: Holder | undefined;

export function hold(holder: Holder): void {
  held = holder;
}

/** A page in a frame, or with a pass, is such a page at whichever address it was opened. */
export const isHosted = () =>
  document.documentElement.dataset.hosts !== undefined ||
  parent !== window ||
  /[?&]token=pass_/.test(location.search);

/** The server's address, for the page of a document or a space. */
export const rootOfPage = () =>
  new URL(document.documentElement.dataset.hosts === undefined ? ".." : "../..", location.href);
