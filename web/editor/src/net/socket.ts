// The Hocuspocus provider, held to one attempt at a time and to an exact count of what is unsaved.
import {
  HocuspocusProvider,
  HocuspocusProviderWebsocket,
  type HocuspocusProviderWebsocketConfiguration,
  MessageType,
  type onMessageParameters,
} from "@hocuspocus/provider";
import type { Awareness } from "y-protocols/awareness";
import { messageYjsSyncStep1, messageYjsSyncStep2 } from "y-protocols/sync";
import type { Doc } from "yjs";
import { Parts, type Transfer } from "./parts";

export type { Transfer };

/** The server sends something every ten seconds, and no frame that takes long to arrive. */
const SILENCE_MS = 25_000;

/** What a socket keeps in step with the server. */
export interface Synced {
  doc: Doc;
  awareness: Awareness;
  /** The server's answer in a handshake. It is set just before that is applied. */
  served?: Uint8Array;
}

export interface SocketEvents {
  /** The server has committed everything that the replica holds. */
  acknowledged(): void;
  /** Left out, marks and events are not asked for. After a reconnect, only changes come. */
  message?(payload: string): void;
  /** A large message is on its way or, with undefined, none is any more. */
  progress?(transfer: Transfer | undefined): void;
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

  override startSync(): void {
    this.sendStateless(JSON.stringify({ type: "parts" }));
    super.startSync();
  }

  noteIncoming({ message }: onMessageParameters, replica: Synced): void {
    message.readVarString();
    if (message.readVarUint() !== MessageType.Sync) return;
    const step = message.readVarUint();
    if (step === messageYjsSyncStep2) replica.served = message.readVarUint8Array();
    if (step !== messageYjsSyncStep1) return;
    if (this.sentState) this.incrementUnsyncedChanges();
    this.sentState = true;
  }
}

/** One attempt to connect. It carries large messages in parts, and leaves timeouts to its owner. */
class Transport extends HocuspocusProviderWebsocket {
  private parts: Parts;

  constructor(
    slug: string,
    configuration: HocuspocusProviderWebsocketConfiguration,
    private heard: () => void,
    progress: (transfer: Transfer | undefined) => void,
  ) {
    super({ ...configuration, autoConnect: false, maxAttempts: 1 });
    this.parts = new Parts(slug, {
      write: (frame) => super.send(frame),
      deliver: (data) => super.onMessage(new MessageEvent("message", { data })),
      progress,
    });
  }

  override send(frame: Uint8Array): void {
    this.parts.send(frame);
  }

  override onMessage(event: MessageEvent): void {
    this.heard();
    this.parts.receive(new Uint8Array(event.data));
  }

  /** The stock check counts only whole messages, and can end a socket without telling anyone. */
  override checkConnection(): void {}
}

export class Socket {
  private provider: ExactProvider;
  private transport: Transport | undefined;
  private awareness: Awareness;
  private timeout: number | undefined;
  private transfer: Transfer | undefined;
  /** The marks have been passed on as of this revision. */
  private revision: number | undefined;

  constructor(
    private url: string,
    private slug: string,
    replica: Synced,
    private events: SocketEvents,
  ) {
    this.awareness = replica.awareness;
    this.transport = this.newTransport();
    this.provider = new ExactProvider({
      name: slug,
      document: replica.doc,
      awareness: replica.awareness,
      websocketProvider: this.transport,
      onMessage: (incoming) => this.provider.noteIncoming(incoming, replica),
      onAuthenticated: () => {
        const request = { type: "subscribe", since: this.revision };
        if (events.message) this.provider.sendStateless(JSON.stringify(request));
      },
      onAuthenticationFailed: ({ reason }) => events.closed(reason),
      onStateless: ({ payload }) => this.receive(payload),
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
    this.expectMore();
    void this.transport.connect();
  }

  /** Nothing more is heard from this attempt, and nothing it had queued is sent by the next. */
  close(): void {
    clearTimeout(this.timeout);
    this.provider.sentState = false;
    this.transport?.destroy();
    this.transport = undefined;
    if (this.transfer) this.report(undefined);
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

  private receive(payload: string): void {
    const { type, revision, reason } = JSON.parse(payload);
    if (type === "waiting") {
      this.events.closed(reason);
      return;
    }
    this.events.message?.(payload);
    this.revision = revision ?? this.revision;
  }

  private expectMore(): void {
    clearTimeout(this.timeout);
    this.timeout = setTimeout(() => this.events.closed("offline"), SILENCE_MS);
  }

  private report(transfer: Transfer | undefined): void {
    this.transfer = transfer;
    this.events.progress?.(transfer);
  }

  private newTransport(): Transport {
    const configuration: HocuspocusProviderWebsocketConfiguration = {
      url: this.url,
      // Attaching starts the handshake, and a detached provider queues nothing.
      onStatus: ({ status }) => {
        if (status === "connected") queueMicrotask(() => this.transport && this.provider.attach());
      },
      onClose: ({ event }) => {
        // The transport schedules its own reconnect after this call, unless told not to.
        this.transport?.disconnect();
        this.events.closed(event.reason);
      },
    };
    return new Transport(
      this.slug,
      configuration,
      () => this.expectMore(),
      (transfer) => this.report(transfer),
    );
  }
}
