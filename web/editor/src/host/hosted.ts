// Starts a page inside another product. The editor fetches this only there.
import { startAfresh } from "../lib/account";
import { HELD, hold, rootOfPage } from "../lib/held";
import { keepApart } from "../lib/storage";
import { applyTheme, chooseTheme, THEMES } from "../lib/theme";
import { hear } from "./messages";
import { Pass } from "./pass";

export { followDocument, followSpace } from "./telling";

/** A pass or a link's token, and perhaps a place in the document. */
const FRAGMENT = /^#((?:[a-z]+_)?[0-9a-f]{40})(?:&(.*))?$/s;

const WAITING = "Waiting for a pass. This page opens only inside the product that it belongs to.";

/** Takes it out of the address, and so out of the history and of a reload. */
function tokenInAddress(): string | undefined {
  const [, token, place] = FRAGMENT.exec(location.hash) ?? [];
  if (token)
    history.replaceState(history.state, "", location.pathname + (place ? `#${place}` : ""));
  return token;
}

function restartWith(token: string): void {
  history.replaceState(null, "", `#${token}`);
  startAfresh();
}

/** From `/d/…?token=` or `/s/…?token=`, whose pages would remember the token. */
function moveToOwnAddress(): void {
  const [kind, id] = location.pathname.split("/").slice(-2);
  const url = new URL(`embed/${kind}/${id}`, rootOfPage());
  const token = new URLSearchParams(location.search).get("token");
  url.hash = [token, location.hash.slice(1)].filter(Boolean).join("&");
  location.replace(url);
}

async function firstPass(pass: Pass): Promise<void> {
  const note = Object.assign(document.createElement("p"), { className: "problem", role: "alert" });
  const say = (text: string) => {
    note.textContent = text;
    document.body.append(note);
  };
  const given = tokenInAddress();
  const taken = pass.next();
  const stop = pass.failed.on(say);
  const timer = setTimeout(() => note.isConnected || say(WAITING), given ? 10_000 : 1000);
  void (given ? pass.take(given) : Promise.resolve()).then(() => pass.token || pass.ask());
  await taken;
  stop();
  clearTimeout(timer);
  note.remove();
}

/** Resolves to what `start` makes, once there is a pass. */
export async function startHosted<Made>(start: (token: string) => Made): Promise<[Made, Pass]> {
  if (document.documentElement.dataset.hosts === undefined) return new Promise(moveToOwnAddress);
  const pass = new Pass(rootOfPage(), restartWith);
  let chosen: (typeof THEMES)[number][0] | undefined;
  hear("coedit:pass", "token", (token) => void pass.take(token));
  hear("coedit:theme", "theme", (theme) => {
    chosen = THEMES.map(([name]) => name).find((name) => name === theme) ?? "light dark";
    if (pass.token) chooseTheme(chosen);
  });
  // A new `src` that differs only in its pass does not load the frame again.
  addEventListener("hashchange", () => {
    const token = tokenInAddress();
    if (token) void pass.take(token);
  });
  // Whoever comes back to it may be another user, of which only the host knows.
  addEventListener("pageshow", ({ persisted }) => persisted && startAfresh());
  await firstPass(pass);
  keepApart(pass.holder);
  hold(pass);
  if (chosen) chooseTheme(chosen);
  else applyTheme();
  return [start(HELD), pass];
}
