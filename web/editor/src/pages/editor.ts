// The page at /d/:slug.
import { forceParsing } from "@codemirror/language";
import { Banners } from "../banners/banners";
import { fileNotices } from "../banners/file";
import { Api } from "../lib/api";
import { h } from "../lib/dom";
import { debounce } from "../lib/signal";
import { applyTheme } from "../lib/theme";
import { recentVisits } from "../lib/visits";
import { footer } from "../panels/footer";
import { header } from "../panels/header";
import { outline } from "../panels/outline";
import { toolbar } from "../panels/toolbar";
import { startQueue } from "../queue/start";
import { MarkStore } from "../review/store";
import { endDraft } from "../review/suggesting";
import type { Page } from "../surface/page";
import { Surface } from "../surface/surface";
import { Connection } from "../sync/connection";
import { Outbox } from "../sync/outbox";

const TOAST_MS = 6000;
const PRINT_PARSE_MS = 10_000;

function openPage(toast: Page["toast"]): Page {
  const slug = decodeURIComponent(location.pathname.split("/").at(-1) ?? "");
  const token =
    new URLSearchParams(location.search).get("token") ??
    recentVisits().find((visit) => visit.slug === slug)?.token;
  const api = new Api(new URL("..", location.href), slug, token ?? "");
  const connection = new Connection(startQueue(api.root), api);
  api.signer = () => connection.name;
  const outbox = new Outbox(connection);
  const nonce = document.querySelector("script")?.nonce ?? "";
  const surface = new Surface(api, connection, new MarkStore(connection, outbox), nonce);
  return { api, connection, outbox, surface, toast };
}

applyTheme();
const toasts = h("div", { class: "toast", "aria-live": "polite", dir: "auto" });
const clearToast = debounce(TOAST_MS, () => toasts.replaceChildren());
const page = openPage((text) => {
  toasts.textContent = text;
  clearToast();
});
const { view } = page.surface;
document.body.append(
  h("header", {}, header(page), toolbar(page), new Banners(page).element, fileNotices(page)),
  h("main", {}, outline(page), view.dom, toasts),
  footer(page),
);

// An empty document is there to be typed in. Only at first: later, keys may be meant for elsewhere.
const stopFocusing = page.surface.configured.on(() => {
  if (view.state.readOnly) return;
  stopFocusing();
  if (view.state.doc.length === 0 && document.activeElement === document.body) view.focus();
});
addEventListener("beforeprint", () => {
  view.contentDOM.blur();
  endDraft(view);
  forceParsing(view, view.state.doc.length, PRINT_PARSE_MS);
});
addEventListener("online", () => page.connection.retry());
addEventListener("focus", () => page.connection.retry());
addEventListener("offline", () => page.connection.cut());
page.connection.start();
