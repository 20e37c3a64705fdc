// The queue on a real page.
import { held } from "../lib/held";
import { loadAll, save, watch } from "../lib/storage";
import { Socket } from "../net/socket";
import type { Browser } from "./browser";
import { copies, moveRescued, noCopies, spill } from "./databases";
import { Queue } from "./queue";

export function startQueue(
  root: URL,
  account: string | undefined,
  crossings: Browser["crossings"],
): Queue {
  // The page's own address is right behind any proxy and under any prefix.
  const url = new URL("sync", root).href.replace(/^http/, "ws");
  const queue = new Queue({
    root,
    account,
    crossings,
    hidden: () => document.hidden,
    local: { all: () => loadAll(""), set: save, watch },
    spill: spill(),
    copies: held ? noCopies : copies,
    moveRescued,
    socket: (slug, replica, events) => new Socket(url, slug, replica, events),
  });
  addEventListener("pagehide", () => queue.tabs.leave());
  // A page that comes back from the browser's cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    queue.tabs.comeBack();
    void queue.shelf.reload();
  });
  return queue;
}
