// The page at /d/:slug, and at /embed/d/:slug.
import { render } from "preact";
import { Banners } from "../banners/banners";
import { FileNotices } from "../banners/file";
import { withToken } from "../lib/account";
import { Api } from "../lib/api";
import { isHosted, rootOfPage } from "../lib/held";
import { applyTheme } from "../lib/theme";
import { recentVisits } from "../lib/visits";
import { Footer } from "../panels/footer";
import { Header } from "../panels/header";
import { fetchLater } from "../panels/opening";
import { Outline } from "../panels/outline";
import { Filtering } from "../panels/review";
import { fetchSpace, SpacePart } from "../panels/space";
import { Toolbar } from "../panels/toolbar";
import { startQueue } from "../queue/start";
import { MarkStore } from "../review/store";
import type { Page } from "../surface/page";
import { Surface } from "../surface/surface";
import { Connection } from "../sync/connection";
import { Outbox } from "../sync/outbox";
import { followName } from "../sync/renaming";
import { raiseNotices } from "../ui/notice";
import { Toast } from "../ui/toast";

const root = rootOfPage();
const slug = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");

function openPage(token: string): Page {
  const api = new Api(root, slug, token);
  const crossings = async () => (await import("../queue/crossing")).mendCrossings;
  const connection = new Connection(startQueue(root, api.account, crossings), api);
  api.signer = () => connection.name;
  const outbox = new Outbox(connection);
  followName(connection, outbox);
  const nonce = document.querySelector("script")?.nonce ?? "";
  const surface = new Surface(api, connection, new MarkStore(connection, outbox), nonce);
  return { api, connection, outbox, surface };
}

/** It is drawn once. Each panel follows the signals that it needs, and CodeMirror keeps the text. */
function Editor({ page }: { page: Page }) {
  return (
    <>
      <header>
        <button type="button" class="skip" onClick={() => page.surface.view.focus()}>
          Skip to the text
        </button>
        <Header page={page} />
        <Toolbar page={page} />
        <Filtering page={page} />
        <SpacePart name="banner" />
        <Banners page={page} />
        <FileNotices page={page} />
      </header>
      <main>
        <SpacePart name="panel" />
        <Outline page={page} />
        <div class="text-holder" ref={(holder) => holder?.append(page.surface.view.dom)} />
        <Toast />
      </main>
      <Footer page={page} />
    </>
  );
}

function start(token: string): Page {
  const page = openPage(token);
  const { view } = page.surface;
  render(<Editor page={page} />, document.body);
  raiseNotices();

  // An empty document is there to be typed in. Only at first: later, keys may be meant for elsewhere.
  const stopFocusing = page.surface.configured.on(() => {
    if (view.state.readOnly) return;
    stopFocusing();
    if (view.state.doc.length === 0 && document.activeElement === document.body) view.focus();
  });
  addEventListener("online", () => page.connection.retry());
  addEventListener("focus", () => page.connection.retry());
  addEventListener("offline", () => page.connection.cut());
  fetchLater(page);
  fetchSpace(page);
  import("../surface/rejoining").then((part) => part.followPassages(page), console.warn);
  page.connection.start();
  return page;
}

applyTheme();
if (isHosted()) {
  void import("../host/hosted").then(async (host) =>
    host.followDocument(await host.startHosted(start)),
  );
} else {
  const kept = recentVisits().find((visit) => visit.slug === slug)?.token;
  void withToken(root, kept, `documents/${encodeURIComponent(slug)}/members`, start);
}
