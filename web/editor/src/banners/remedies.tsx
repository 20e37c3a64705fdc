// The buttons of a notice: what the person can do about its cause.
import { useLayoutEffect, useState } from "preact/hooks";
import { signInUrl } from "../lib/account";
import { held } from "../lib/held";
import { type Page, titleOf } from "../surface/page";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { HOLDS, type Notice } from "./notices";
import { Keepers } from "./offered";

/** Puts the last good text in the view. An owner also gets a button that heals the damage. */
function Healing({ page: { api, connection, surface } }: { page: Page }) {
  const [markdown, setMarkdown] = useState<string>();
  useLayoutEffect(() => {
    api.get<{ markdown: string; role?: string }>("state").then(
      ({ markdown, role = connection.visit?.role }) => {
        if (connection.replica) return;
        surface.showText(markdown);
        connection.queue.offers.dropStored(api.slug, () => markdown);
        if (role === "owner") setMarkdown(markdown);
      },
      (error) => surface.actions.failed.emit(error),
    );
  }, []);
  const heal = () =>
    ask({
      title: "Start a new history",
      text: "The last good text becomes the document. The damaged records are set aside, not erased.",
      confirm: "Start a new history",
      doing: "Starting a new history",
      action: async (_, attempt) => {
        await attempt.send(api, "POST", "replace", { markdown }, "A new history was started.");
        connection.retry();
      },
    });
  return markdown === undefined ? null : <Button onClick={heal}>Start a new history</Button>;
}

export function Remedies({ page, cause }: { page: Page; cause: Notice["cause"] }) {
  const { api, connection } = page;
  if (HOLDS.includes(cause) && connection.role) {
    const text = () => connection.replica?.text.toString() ?? "";
    return <Keepers text={text} title={() => titleOf(page)} format={connection.visit?.format} />;
  }
  const retry = <Button onClick={() => connection.retry()}>Try again</Button>;
  switch (cause) {
    case "paused":
    case "in-trash":
      return retry;
    case "projection-stale":
      return (
        <>
          {retry}
          <Healing page={page} />
        </>
      );
    case "sign-in":
      if (held) return retry;
      // In another tab, so that this one keeps what it holds.
      return (
        <a class="button" href={api.root.href} target="_blank" rel="noopener">
          Sign in
        </a>
      );
    case "signed-out":
      return (
        <a class="button" href={signInUrl(api.root)}>
          Sign in
        </a>
      );
    case "client-too-old":
      return <Button onClick={() => location.reload()}>Reload</Button>;
    case "not-a-member":
    case "member-removed":
    case "account-disabled":
    case "unauthorized":
    case "unknown-link":
    case "deleted":
    case "not-found":
      if (held) return null;
      return (
        <a class="button" href={api.root.href}>
          All documents
        </a>
      );
    default:
      return null;
  }
}
