// A real Yjs document behind a stock provider.
import { HocuspocusProvider } from "@hocuspocus/provider";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";

export class Peer {
  doc = new Y.Doc();
  text = this.doc.getText("markdown");
  /** What the provider has told its application. */
  events = [];

  constructor(id) {
    this.doc.clientID = id;
  }

  connect({ provider, url, slug, token, presence }) {
    if (provider === "hocuspocus") {
      const closes = new Set(); // It reports each one twice.
      this.provider = new HocuspocusProvider({
        url: `${url}/sync`,
        name: slug,
        token,
        document: this.doc,
        ...(presence ? {} : { awareness: null }),
        onClose: ({ event }) => {
          if (!closes.has(event)) this.events.push(["close", event.code, event.reason]);
          closes.add(event);
        },
        onAuthenticationFailed: ({ reason }) => this.events.push(["authenticationFailed", reason]),
      });
    } else {
      // Without BroadcastChannel, peers in this process hear each other only through the server.
      const options = { params: { token }, disableBc: true };
      this.provider = new WebsocketProvider(`${url}/sync`, slug, this.doc, options);
      this.provider.on("connection-close", (event) => {
        this.events.push(["close", event?.code, event?.reason]);
      });
      if (!presence) this.provider.awareness.setLocalState(null);
    }
    if (presence) this.provider.awareness.setLocalStateField("user", { name: presence });
  }

  disconnect() {
    this.provider.destroy();
    this.provider.awareness?.destroy();
  }

  view() {
    const states = this.provider.awareness?.getStates().values() ?? [];
    return {
      text: this.text.toString(),
      synced: this.provider.synced,
      events: this.events,
      present: [...states].flatMap((state) => state.user?.name ?? []).sort(),
    };
  }

  /** Counts in UTF-16 units, and will split a surrogate pair if told to. */
  edit(patches) {
    this.doc.transact(() => {
      for (const [at, deleted, inserted] of patches) {
        this.text.delete(at, deleted);
        this.text.insert(at, inserted);
      }
    });
  }

  anchor({ start, end }) {
    const encode = (index, side) => {
      const position = Y.createRelativePositionFromTypeIndex(this.text, index, side);
      return Buffer.from(Y.encodeRelativePosition(position)).toString("base64");
    };
    return { start: encode(start, 0), end: encode(end, -1) };
  }

  locate(anchors) {
    const index = (encoded) => {
      const position = Y.decodeRelativePosition(Buffer.from(encoded, "base64"));
      return Y.createAbsolutePositionFromRelativePosition(position, this.doc).index;
    };
    return anchors.map(({ start, end }) => [index(start), index(end)]);
  }
}
