// What the share dialogs of a document and of a space have in common: members, and links.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { accountsAreOn } from "../lib/account";
import { type Api, type AuthorKind, ROLES, type Role } from "../lib/api";
import { MAX_NAME_LENGTH } from "../lib/people";
import { ROLE_NAMES, roleName } from "../lib/roles";
import type { Connection } from "../sync/connection";
import type { Attempt } from "../ui/action";
import { CopyButton } from "../ui/button";
import { Field, Form, Input, Readout, Select, Submit, Unread } from "../ui/form";
import { useAction, useRead } from "../ui/requests";
import { Section } from "../ui/section";
import { AgentSetup, type Scope } from "./agent";
import { type Link, LinkRow } from "./links";
import { Members } from "./members";
import { Webhooks } from "./webhooks";

function Address({ api, token }: { api: Api; token: string }) {
  const address = api.address(token);
  return (
    <div class="row">
      <Readout label="New link" value={address} />
      <CopyButton text={() => address} label="Copy link" />
    </div>
  );
}

const accessOf = (role: Role) => `“${roleName(role)}”`;

interface LinkMakerProps {
  api: Api;
  kind: AuthorKind;
  onMade: () => void;
  scope: Scope;
}

function LinkMaker({ api, kind, onMade, scope }: LinkMakerProps) {
  const isAgent = kind === "agent";
  const placeholder = isAgent ? "reviewer" : "Who is it for?";
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>(isAgent ? "commenter" : "editor");
  const [made, setMade] = useState<{ token: string; role: Role; name?: string }>();
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    const link = { kind, role, name: name.trim() || (isAgent ? placeholder : undefined) };
    const done = "The link was made. The owner can revoke it under Share.";
    const reply = await attempt.send<{ accessToken: string }>(
      api,
      "POST",
      "access-links",
      link,
      done,
    );
    setMade({ token: reply.accessToken, role, name: link.name });
    setName("");
    onMade();
  };

  const form = useRef<HTMLFormElement>(null);
  const result = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // The person may have gone on to type in another field.
    if (form.current?.contains(document.activeElement))
      result.current?.querySelector("button")?.focus();
  }, [made]);

  return (
    <>
      <Form
        ref={form}
        class="row fields"
        busy={busy}
        onSubmit={() => run({ doing: "Making the link", work })}
      >
        <Field label="Name">
          <Input
            placeholder={placeholder}
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onValue={setName}
          />
        </Field>
        <Field label="Access">
          <Select label="Access" choices={ROLE_NAMES} value={role} onValue={setRole} />
        </Field>
        <Submit>{isAgent ? "Add agent" : "Create link"}</Submit>
      </Form>
      {made && (
        <div key={made.token} ref={result} class="stack result">
          <p aria-live="polite">
            This link{" "}
            {made.name && (
              <>
                for <bdi>{made.name}</bdi>
              </>
            )}{" "}
            was made with <b>{accessOf(made.role)}</b>.
            {role !== made.role && ` For ${accessOf(role)}, make another.`}
          </p>
          {isAgent ? (
            <AgentSetup api={api} scope={scope} {...made} />
          ) : (
            <Address api={api} token={made.token} />
          )}
          <p class="hint">
            Copy it now: it is shown only once. Anyone who has it gets this access.
          </p>
        </div>
      )}
    </>
  );
}

const byAge = (a: Link, b: Link) =>
  Date.parse(a.createdAt) - Date.parse(b.createdAt) ||
  ROLES.indexOf(b.role) - ROLES.indexOf(a.role);

interface AccessProps {
  api: Api;
  isOwner: boolean;
  /** The id of the link that this page uses. */
  inUse?: string;
  /** Unset for a space. */
  connection?: Connection;
  saved: (signal: AbortSignal) => Promise<void>;
}

export function Access({ api, isOwner, inUse, connection, saved }: AccessProps) {
  const scope = connection ? "document" : "space";
  const links = useRead(async () => {
    const { links } = isOwner ? await api.get<{ links: Link[] }>("access-links") : { links: [] };
    return connection ? links : links.sort(byAge);
  });
  return (
    <>
      {accountsAreOn() && (api.account || isOwner) && (
        <Section title="Members">
          <Members {...{ api, scope, isOwner, saved }} onChanged={links.reload} />
        </Section>
      )}
      <Section title={accountsAreOn() ? "Invite by link" : "Invite people"}>
        <LinkMaker api={api} scope={scope} kind="human" onMade={links.reload} />
      </Section>
      <Section title="Add an agent">
        <LinkMaker api={api} scope={scope} kind="agent" onMade={links.reload} />
      </Section>
      {isOwner && (
        <Section title="Links">
          <Unread problem={links.problem} />
          <ul class="items" aria-busy={links.busy}>
            {links.data?.map((link) => (
              <LinkRow
                key={link.tokenId}
                api={api}
                connection={connection}
                link={link}
                inUse={link.tokenId === inUse}
                reload={links.reload}
              />
            ))}
          </ul>
        </Section>
      )}
      {isOwner && accountsAreOn() && (
        <Section title="Webhooks">
          <Webhooks api={api} access={links.data} />
        </Section>
      )}
    </>
  );
}
