// The inbox in the top bar. Its code, and that of mentions, is fetched only for an account.
import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { NOBODY } from "../lib/standin";
import type { Page } from "../surface/page";
import { withPart } from "../ui/lazy";

export function AccountPart({ page }: { page: Page }) {
  const [part, setPart] = useState<VNode | null>(null);
  useLayoutEffect(() => {
    const { account, token } = page.api;
    if (!account || token === NOBODY) return;
    withPart(
      () => import("../account/beside"),
      ({ accompany }) => setPart(accompany(page, account)),
    );
  }, []);
  return part;
}
