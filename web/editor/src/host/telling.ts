// What the host is told of the page that has started.
import type { Signal } from "../lib/signal";
import type { Space } from "../space/space";
import { type Page, titleOf } from "../surface/page";
import { saveState } from "../sync/saving";
import { type ToHost, tell } from "./messages";
import type { Pass } from "./pass";

/** Tells it now, and again whenever it differs. */
function follow(signals: Pick<Signal<unknown>, "on">[], read: () => ToHost | undefined): void {
  let told: string | undefined;
  const check = () => {
    const message = read();
    if (!message || JSON.stringify(message) === told) return;
    told = JSON.stringify(message);
    tell(message);
  };
  // By then all other listeners have done their part.
  for (const signal of signals) signal.on(() => queueMicrotask(check));
  check();
}

export function followDocument([page, pass]: [Page, Pass]): void {
  const { api, connection } = page;
  const { queue } = connection;
  // A socket lasts only as long as the pass that it was opened with.
  pass.changed.on(() =>
    connection.state.name === "stopped" ? connection.retry() : connection.renew(),
  );
  const signals = [connection.changed, connection.messages, queue.changed];
  follow(signals, () =>
    page.surface.store.revision > 0
      ? { type: "coedit:title", title: titleOf(page), slug: api.slug }
      : undefined,
  );
  follow(signals, () => {
    const offered = queue.offered(api.slug).some(({ kind }) => kind !== "copy");
    const unsaved = Boolean(connection.replica?.unsaved) || queue.waiting(api.slug).length > 0;
    return { type: "coedit:state", state: saveState(connection), unsaved: unsaved || offered };
  });
}

export function followSpace([space]: [Space, Pass]): void {
  follow([space.changed], () =>
    space.role ? { type: "coedit:title", title: space.name, slug: null } : undefined,
  );
}
