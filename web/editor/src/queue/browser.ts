// All that the queue asks of the browser. Its tests put a fake one here.
import type { Socket, SocketEvents, Synced } from "../net/socket";
import type { mendCrossings } from "./crossing";

/** The updates of one document that the server is known to have. */
export interface StoredCopy {
  /** Empty where the browser denies its storage. */
  read(): Promise<Uint8Array[]>;
  /** Does nothing from the first failure on, so that what is stored has no gaps. */
  append(update: Uint8Array): void;
  /** Someone erased it since it was opened. */
  readonly erased: boolean;
  close(): void;
}

/** Called for a change that another page made. `undefined` is a removal. */
export type Listener = (key: string, value: unknown) => void;

export interface Browser {
  /** The server's address. */
  root: URL;
  /** The account that this page acts for. It is shown no other account's work, and sends none. */
  account?: string;
  hidden(): boolean;
  /** The editor fetches this after its first load. */
  crossings(): Promise<typeof mendCrossings>;
  /** Written at once, so that it outlasts a closing tab, but small. */
  local: {
    all(): Map<string, unknown>;
    set(key: string, value: unknown): boolean;
    watch(listener: Listener): void;
  };
  /** Large but slow. Other open pages hear of a value even if it could not be stored. */
  spill: {
    all(): Promise<Map<string, unknown>>;
    set(key: string, value: unknown): Promise<boolean>;
    watch(listener: Listener): void;
  };
  copies: {
    names(): Promise<string[]>;
    open(name: string): StoredCopy;
    erase(name: string): Promise<void>;
  };
  /** Hands over each text that the first release set aside, and erases those that `take` kept. */
  moveRescued(take: (slug: string, at: number, text: string) => Promise<boolean>): Promise<void>;
  socket(
    slug: string,
    replica: Synced,
    events: SocketEvents,
  ): Pick<Socket, "open" | "close" | "destroy">;
}
