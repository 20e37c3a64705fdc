// For an admin: every account, with invitations, disabling and agents' rules.
import { useState } from "preact/hooks";
import { KeepLinks } from "../dialogs/roles";
import { type Rule, RuleEditor } from "../dialogs/rules";
import type { Api, AuthorKind } from "../lib/api";
import { MAX_NAME_LENGTH } from "../lib/people";
import type { Account } from "../lib/server";
import type { Attempt } from "../ui/action";
import { Button, IconButton } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { ActionButton, Field, Form, Input, Select, Submit, Unread } from "../ui/form";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { Avatar, NameTag } from "../ui/person";
import { useAction, useRead } from "../ui/requests";
import { Secret } from "../ui/secret";
import { Section } from "../ui/section";

interface Managed extends Account {
  email: string | null;
  admin: boolean;
  disabled: boolean;
  joined: boolean;
  rules: Rule[];
  waiting?: Waiting[];
}

/** A single sign-on with an account's address, which that account has never used. */
interface Waiting {
  identityId: string;
  name: string | null;
  email: string;
  subject: string;
}

interface Listing {
  accounts: Managed[];
}

interface WayIn {
  inviteUrl?: string;
  token?: string;
}

interface Tools {
  server: Api;
  reload: () => void;
}

function showWayIn(name: string, { inviteUrl, token = "" }: WayIn): void {
  openDialog({ title: inviteUrl ? "Invitation" : "The agent's token", class: "small" }, () => (
    <Secret noun={inviteUrl ? "link" : "token"} value={inviteUrl ?? token}>
      {inviteUrl ? (
        <>
          Send this link to <bdi>{name}</bdi> alone. It works once.
        </>
      ) : (
        <>
          <bdi>{name}</bdi> acts with this token. Add it as a member under Share, and give the token
          to <code>coedit agent</code> as <code>COEDIT_TOKEN</code>.
        </>
      )}
    </Secret>
  ));
  document.querySelector<HTMLElement>(":modal .result button")?.focus();
}

function Inviting({ server, reload }: Tools) {
  const blank = { handle: "", name: "", email: "" };
  const [form, setForm] = useState(blank);
  const [kind, setKind] = useState<AuthorKind>("human");
  const fill = (field: keyof typeof form) => (value: string) =>
    setForm((last) => ({ ...last, [field]: value }));
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    const body = {
      handle: form.handle.trim().replace(/^@/, ""),
      name: form.name.trim(),
      email: (kind === "human" && form.email.trim()) || undefined,
      kind,
    };
    const made = await attempt.send<WayIn>(server, "POST", "accounts", body, "It was made.");
    setForm(blank);
    reload();
    showWayIn(body.name, made);
  };
  return (
    <Form
      class="row fields"
      busy={busy}
      onSubmit={() => run({ doing: "Making the account", work })}
    >
      <Field label="Kind">
        <Select<AuthorKind>
          label="Kind"
          choices={[
            ["human", "Person"],
            ["agent", "Agent"],
          ]}
          value={kind}
          onValue={setKind}
        />
      </Field>
      <Field label="Name">
        <Input required maxLength={MAX_NAME_LENGTH} value={form.name} onValue={fill("name")} />
      </Field>
      <Field label="Handle">
        <Input required autocapitalize="none" value={form.handle} onValue={fill("handle")} />
      </Field>
      {kind === "human" && (
        <Field label="Mail (optional)">
          <Input type="email" value={form.email} onValue={fill("email")} />
        </Field>
      )}
      <Submit>{kind === "human" ? "Invite" : "Add agent"}</Submit>
    </Form>
  );
}

function openRules({ server, reload }: Tools, { accountId, name }: Managed): void {
  const read = async () => {
    const { accounts } = await server.get<Listing>("accounts");
    const rules = accounts.find((each) => each.accountId === accountId)?.rules ?? [];
    return { rules, unmatched: [], headings: [] };
  };
  const store = async (attempt: Attempt, rules: Rule[], done: string) => {
    await attempt.send(server, "PATCH", `accounts/${accountId}`, { rules }, done);
    reload();
    return { unmatched: [] };
  };
  openDialog({ title: `Deny rules for ${name}`, class: "share" }, () => (
    <div class="stack">
      <p class="hint">They bind it in every document, beside that document's own rules.</p>
      <RuleEditor read={read} store={store} everything="keeps it from writing anything, anywhere" />
    </div>
  ));
}

function Choices({ account, ...tools }: Tools & { account: Managed }) {
  const { server, reload } = tools;
  const { accountId, name, kind, email, admin, disabled, joined } = account;
  type Request = [method: string, path: string, body?: object];
  const item = (
    label: string,
    text: string,
    request: (answer: string) => Request,
    input?: { label: string; value: string },
  ) => {
    const action = async (answer: string, attempt: Attempt) => {
      const [method, path, body = {}] = request(answer.trim());
      const route = `accounts/${accountId}${path}`;
      const reply = await attempt.send<WayIn>(server, method, route, body, "It was done.");
      reload();
      // Once the question has closed, and has given the focus back.
      if (path === "/invite") setTimeout(() => showWayIn(name, reply));
    };
    const run = () => ask({ title: `${label}: ${name}`, text, confirm: label, input, action });
    return <MenuItem label={label} run={run} />;
  };
  const disable = () => {
    let keepLinks: true | undefined;
    ask({
      title: `Disable ${name}?`,
      text: "All of its access ends at once, everywhere. What it wrote stays. Webhooks that it made stop. A document or a space that it alone owns is left with no owner, so have those handed over first.",
      more: (
        <KeepLinks
          label="Keep the links that it made, which otherwise end for good"
          chosen={(keep) => (keepLinks = keep)}
        />
      ),
      confirm: "Disable",
      action: async (_answer, attempt) => {
        const route = `accounts/${accountId}/disable`;
        await attempt.send(server, "POST", route, { keepLinks }, "The account was disabled.");
        reload();
      },
    });
  };
  const invite = (): Request => ["POST", "/invite"];
  return (
    <>
      <MenuGroup>
        {item("Rename", "The handle stays the same.", (name) => ["PATCH", "", { name }], {
          label: "Name",
          value: name,
        })}
        {kind === "human" &&
          item(
            "Set address",
            "Notices go to it, if this server sends mail. A new single sign-on with this address waits until an admin joins it to the account.",
            (email) => ["PATCH", "", { email: email || null }],
            { label: "Mail", value: email ?? "" },
          )}
        {kind === "human" &&
          item(
            admin ? "Stop being admin" : "Make admin",
            "An admin invites, changes and disables every account.",
            () => ["PATCH", "", { admin: !admin }],
          )}
        {kind === "agent" && <MenuItem label="Deny rules" run={() => openRules(tools, account)} />}
        {!disabled &&
          (kind === "agent"
            ? item("New token", "It takes the place of the agent's token.", invite)
            : joined
              ? item("Reset password", "You get a link with which they set a new password.", invite)
              : item("New invitation", "It takes the place of the last one.", invite))}
      </MenuGroup>
      <MenuGroup>
        {disabled ? (
          item("Enable", "The account gets its roles back.", () => ["POST", "/enable"])
        ) : (
          <MenuItem label="Disable" run={disable} />
        )}
      </MenuGroup>
    </>
  );
}

function Joining({
  server,
  reload,
  waiting,
  account,
}: Tools & { waiting: Waiting; account: Managed }) {
  const { identityId, email, subject } = waiting;
  const route = `accounts/${account.accountId}/identities`;
  const join = () =>
    ask({
      title: `Let this sign-on in as ${account.name}?`,
      text: "Whoever made it gets all of that account's access. Ask its owner first whether it was them.",
      confirm: "Join them",
      action: async (_answer, attempt) => {
        await attempt.send(server, "POST", route, { identityId }, "They were joined.");
        reload();
      },
    });
  const drop = (attempt: Attempt) =>
    attempt.send(server, "DELETE", `${route}/${identityId}`, {}, "It was turned away.");
  return (
    <li>
      <div class="grow">
        <bdi>{waiting.name ?? email}</bdi>
        <small>
          It has the address of @{account.handle}, {email}, but a new subject: {subject}
        </small>
      </div>
      <Button aria-description={email} onClick={join}>
        Join
      </Button>
      <ActionButton
        kind="quiet"
        aria-description={email}
        doing="Refusing"
        work={drop}
        onDone={reload}
      >
        Refuse
      </ActionButton>
    </li>
  );
}

export function People({ server }: { server: Api }) {
  const { data, problem, busy, reload } = useRead(() => server.get<Listing>("accounts"));
  const accounts = data?.accounts ?? [];
  const tools = { server, reload };
  return (
    <>
      <Section onPage title="New account">
        <Inviting {...tools} />
      </Section>
      {accounts.some(({ waiting }) => waiting?.length) && (
        <Section onPage title="Single sign-ons that wait">
          <ul class="items">
            {accounts.flatMap((account) =>
              account.waiting?.map((each) => (
                <Joining key={each.identityId} {...tools} waiting={each} account={account} />
              )),
            )}
          </ul>
        </Section>
      )}
      <Section onPage title="Accounts">
        <Unread problem={problem} />
        <ul class="items people" aria-busy={busy}>
          {accounts.map((account) => {
            const { accountId, name, handle, kind, email, admin, disabled, joined } = account;
            const state = disabled ? "Disabled" : kind === "human" && !joined && "Invited";
            return (
              <li key={accountId}>
                <Avatar {...account} />
                <div class="grow">
                  <NameTag {...account} /> {admin && <span class="badge">Admin</span>}
                  <small>{[`@${handle}`, email, state].filter(Boolean).join(" · ")}</small>
                </div>
                <Menu opener={<IconButton icon="more" label={`Manage ${name}`} />}>
                  <Choices {...tools} account={account} />
                </Menu>
              </li>
            );
          })}
        </ul>
      </Section>
    </>
  );
}
