// Several documents on one socket of the stock provider. One line of JSON in, one out.
import { createInterface } from "node:readline";
import { HocuspocusProvider, HocuspocusProviderWebsocket } from "@hocuspocus/provider";
import * as Y from "yjs";

const socket = new HocuspocusProviderWebsocket({
  url: process.argv[2],
  autoConnect: false,
  delay: 100,
  minDelay: 100,
});
const documents = new Map();
let opened = 0;
socket.on("open", () => opened++);

const calls = {
  attach(name, token, tokenDelayMs) {
    const told = [];
    const provider = new HocuspocusProvider({
      websocketProvider: socket,
      name,
      token: () => new Promise((resolve) => setTimeout(resolve, tokenDelayMs, token)),
      document: new Y.Doc(),
      onAuthenticationFailed: ({ reason }) => told.push(reason),
      onStateless: ({ payload }) => told.push(JSON.parse(payload).reason),
    });
    provider.attach();
    documents.set(name, { provider, told, text: provider.document.getText("markdown") });
  },
  connect: () => void socket.connect(),
  type: (name, text) => documents.get(name).text.insert(0, text),
  view(name) {
    const { provider, told, text } = documents.get(name);
    return { text: text.toString(), saved: !provider.hasUnsyncedChanges, told, opened };
  },
};

console.log = console.error;
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  process.stdout.write(`${JSON.stringify(calls[name](...given) ?? null)}\n`);
}
process.exit();
