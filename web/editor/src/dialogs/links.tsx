// The links that a document or a space has, for its owner to change and revoke.
import type { Api, AuthorKind, Role } from "../lib/api";
import { when } from "../lib/format";
import type { Connection } from "../sync/connection";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { Avatar, NameTag } from "../ui/person";
import { KeepLinks, RoleChanger } from "./roles";

export interface Link {
  tokenId: string;
  role: Role;
  name: string | null;
  kind: AuthorKind;
  createdAt: string;
  madeWithDocument?: boolean;
  madeWithSpace?: boolean;
}

interface LinkProps {
  api: Api;
  /** Of the open document, whose own session a change of its links ends. Unset for a space's links. */
  connection?: Connection;
  link: Link;
  inUse: boolean;
  /** The list is to be read again. */
  reload: () => void;
}

const labelOf = ({ name, role, madeWithDocument, madeWithSpace }: Link) =>
  name ||
  (role === "owner"
    ? "Owner"
    : madeWithDocument || madeWithSpace
      ? "Default link"
      : "Unnamed link");

function LinkControls({ api, connection, link, reload }: LinkProps) {
  const path = `access-links/${encodeURIComponent(link.tokenId)}`;
  const send = (attempt: Attempt, method: string, body: object, done: string) => {
    const request = attempt.send(api, method, path, body, done);
    return connection?.changingAccess(request) ?? request;
  };

  const revoke = () => {
    let keepLinks: true | undefined;
    ask({
      title: `Revoke “${labelOf(link)}”?`,
      text: "Everyone using this link loses access at once. It cannot be brought back.",
      more: !connection && (
        <KeepLinks
          label="Keep the links that were made with it, which otherwise end too"
          chosen={(keep) => (keepLinks = keep)}
        />
      ),
      confirm: "Revoke",
      doing: "Revoking the link",
      action: async (_answer, attempt) => {
        await send(attempt, "DELETE", { keepLinks }, "The link was revoked.");
        reload();
      },
    });
  };
  return (
    <>
      <RoleChanger
        label={labelOf(link)}
        holder={link}
        store={(attempt, role) => send(attempt, "PATCH", { role }, "The access was changed.")}
        reload={reload}
      />
      <Button kind="quiet" aria-description={labelOf(link)} onClick={revoke}>
        Revoke
      </Button>
    </>
  );
}

export function LinkRow(props: LinkProps) {
  const { link, inUse } = props;
  const person = { name: labelOf(link), kind: link.kind };
  const made = `Made ${link.madeWithDocument ? "with the document, " : ""}${when(link.createdAt)}`;
  return (
    <li>
      <Avatar {...person} />
      <div class="grow">
        <NameTag {...person} />
        <small>{inUse ? "The link you are using. Keep it to yourself." : made}</small>
      </div>
      {link.role !== "owner" && <LinkControls {...props} />}
    </li>
  );
}
