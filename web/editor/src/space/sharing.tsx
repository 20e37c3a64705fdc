// A space's links. Each opens every document in it.
import { Snippets } from "../dialogs/agent";
import { type Link, LinkRow } from "../dialogs/links";
import { LinkMaker, Section } from "../dialogs/share";
import { type Api, ROLES, type Role } from "../lib/api";
import { openDialog } from "../ui/dialog";
import { Unread } from "../ui/form";
import { useRead } from "../ui/requests";
import type { Space } from "./space";

const TASKS: Partial<Record<Role, string>> = {
  viewer: "Read and search them. You cannot change them.",
  commenter: "Propose changes as suggestions, and ask questions as comments.",
  editor: "Propose changes as suggestions, and edit directly only when asked to.",
};

function AgentSetup({ api, token, role }: { api: Api; token: string; role: Role }) {
  const prompt = [
    `Join me in a space of live markdown documents. ${TASKS[role]}`,
    "",
    `The space: ${api.address(token)}`,
    `How the API works: ${new URL("agent-docs", api.root)}`,
    `List its documents: GET ${api.url("tree")}`,
    `Send this header with each request: Authorization: Bearer ${token}`,
  ].join("\n");
  return <Snippets api={api} token={token} prompt={prompt} scope="space" />;
}

const byAge = (a: Link, b: Link) =>
  Date.parse(a.createdAt) - Date.parse(b.createdAt) ||
  ROLES.indexOf(b.role) - ROLES.indexOf(a.role);

function Sharing({ space: { api, role, linkId } }: { space: Space }) {
  const links = useRead(async () =>
    role === "owner" ? (await api.get<{ links: Link[] }>("access-links")).links.sort(byAge) : [],
  );
  return (
    <>
      <p class="hint scope">Links made here open every document and file in this space.</p>
      <Section title="Invite people">
        <LinkMaker api={api} kind="human" onMade={links.reload} />
      </Section>
      <Section title="Add an agent">
        <LinkMaker api={api} kind="agent" onMade={links.reload} Setup={AgentSetup} />
      </Section>
      {role === "owner" && (
        <Section title="Links">
          <Unread problem={links.problem} />
          <ul class="items" aria-busy={links.busy}>
            {links.data?.map((link) => (
              <LinkRow
                key={link.tokenId}
                api={api}
                link={link}
                inUse={link.tokenId === linkId}
                reload={links.reload}
              />
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

export function openSharing(space: Space): void {
  openDialog({ title: "Share the space", class: "share" }, () => <Sharing space={space} />);
}
