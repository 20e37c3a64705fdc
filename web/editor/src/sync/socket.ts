// The Hocuspocus provider, held to one attempt at a time and to an exact count of what is unsaved.
import {
  HocuspocusProvider,
  HocuspocusProviderWebsocket,
  MessageType,
  type onMessageParameters,
} from "@hocuspocus/provider";
import type { Awareness } from "y-protocols/awareness";
import { messageYjsSyncStep1 } from "y-protocols/sync";
import type { Replica } from "./replica";

const ANSWER_TIMEOUT_MS = 20_000;

export interface SocketEvents {
  /** The server has committed everything that the replica holds. */
  acknowledged(): void;
  message(payload: string): void;
  closed(reason: string): void;
}

/**
 * The stock provider counts one unsaved change for the handshake, yet also sends what it queued
 * before it, so after a reconnect its count reaches zero too early. This one sends no update until
 * its sync step 2, which carries them all, has gone out.
 */
class ExactProvider extends HocuspocusProvider {
  sentState = false;

  override documentUpdateHandler(update: Uint8Array, origin: unknown): void {
    if (this.sentState) super.documentUpdateHandler(update, origin);
  }

  noteIncoming({ message }: onMessageParameters): void {
    message.readVarString();
    if (message.readVarUint() !== MessageType.Sync) return;
    if (message.readVarUint() !== messageYjsSyncStep1) return;
    if (this.sentState) this.incrementUnsyncedChanges();
    this.sentState = true;
  }
}

export class Socket {
  private provider: ExactProvider;
  private transport: HocuspocusProviderWebsocket | undefined;
  private awareness: Awareness;
  private timeout: number | undefined;

  constructor(
    private url: string,
    slug: string,
    replica: Replica,
    private events: SocketEvents,
  ) {
    this.awareness = replica.awareness;
    this.transport = this.newTransport();
    this.provider = new ExactProvider({
      name: slug,
      document: replica.doc,
      awareness: replica.awareness,
      websocketProvider: this.transport,
      onMessage: (incoming) => this.provider.noteIncoming(incoming),
      onAuthenticated: () => {
        clearTimeout(this.timeout);
        this.provider.sendStateless(JSON.stringify({ type: "subscribe" }));
      },
      onAuthenticationFailed: ({ reason }) => events.closed(reason),
      onStateless: ({ payload }) => events.message(payload),
      onUnsyncedChanges: ({ number }) => {
        if (number === 0 && this.provider.sentState) events.acknowledged();
      },
    });
  }

  open(token: string): void {
    this.close();
    // Those who saw this tab leave ignore its presence until its clock has moved.
    this.awareness.setLocalState(this.awareness.getLocalState() ?? {});
    this.transport = this.newTransport();
    this.provider.setConfiguration({ token, websocketProvider: this.transport });
    this.timeout = setTimeout(() => this.events.closed("offline"), ANSWER_TIMEOUT_MS);
    void this.transport.connect();
  }

  /** Nothing more is heard from this attempt, and nothing it had queued is sent by the next. */
  close(): void {
    clearTimeout(this.timeout);
    this.provider.sentState = false;
    this.transport?.destroy();
    this.transport = undefined;
    this.provider.detach();
    this.provider.onClose();
    // Presence is ignored unless its clock is new, so the others' clocks are forgotten with them.
    for (const client of this.awareness.meta.keys()) {
      if (client !== this.awareness.clientID) this.awareness.meta.delete(client);
    }
  }

  destroy(): void {
    this.provider.destroy();
    this.close();
  }

  private newTransport(): HocuspocusProviderWebsocket {
    return new HocuspocusProviderWebsocket({
      url: this.url,
      autoConnect: false,
      maxAttempts: 1,
      // Attaching starts the handshake, and a detached provider queues nothing.
      onStatus: ({ status }) => {
        if (status === "connected") queueMicrotask(() => this.transport && this.provider.attach());
      },
      onClose: ({ event }) => {
        // The transport schedules its own reconnect after this call, unless told not to.
        this.transport?.disconnect();
        this.events.closed(event.reason);
      },
    });
  }
}
