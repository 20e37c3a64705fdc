// What an account adds to a document's page. The editor fetches it only for an account.
import { followFragments } from "../space/places";
import type { Page } from "../surface/page";
import { completeMentions } from "./mentions";
import { InboxButton } from "./notices";

export function accompany(page: Page, account: string) {
  followFragments(page);
  completeMentions(page.api);
  return <InboxButton root={page.api.root} account={account} />;
}
