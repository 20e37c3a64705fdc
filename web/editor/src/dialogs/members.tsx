// The accounts that have a role on a document or a space, for its owner to add, change and remove.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { whoIsSignedIn } from "../lib/account";
import { type Api, documentUrl, type Role } from "../lib/api";
import { count } from "../lib/format";
import { MEMBER_ROLES, ROLE_NAMES, roleName } from "../lib/roles";
import { type Account, ServerApi } from "../lib/server";
import { forgetSpaceLink } from "../lib/spaces";
import { forgetVisit } from "../lib/visits";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { ActionButton, type Choices, Field, Form, Select, Submit, Unread } from "../ui/form";
import { Avatar, NameTag } from "../ui/person";
import { useAction, useRead } from "../ui/requests";
import type { Scope } from "./agent";
import { KeepLinks, RoleChanger } from "./roles";

interface Member extends Account {
  /** The highest that it has, and where that was given. */
  role: Role;
  from: Scope;
  documentRole?: Role;
  disabled: boolean;
}

interface Changed {
  spaceRole?: Role | null;
  ownDocuments?: string[];
}

/** Links to some of a space's documents. One that the tree lacks, as in the trash, shows its slug. */
function Documents({ api, slugs }: { api: Api; slugs: string[] }) {
  const { data } = useRead(() => api.get<{ entries: { slug?: string; path: string }[] }>("tree"));
  const paths = new Map(data?.entries.map(({ slug, path }) => [slug, path]));
  return slugs.map((slug, index) => (
    <span key={slug}>
      {index > 0 && ", "}
      <a href={documentUrl(api.root, slug, api.token)} target="_blank" rel="noopener">
        <bdi>{paths.get(slug) ?? slug}</bdi>
      </a>
    </span>
  ));
}

/** What a removal has left in place. */
function remainder(api: Api, name: string, { spaceRole, ownDocuments = [] }: Changed) {
  if (spaceRole) return `${name} is still a member of the space, and keeps that access here.`;
  if (ownDocuments.length === 0) return `${name} was removed.`;
  return (
    <>
      {name} is still a member of {count(ownDocuments.length, "single document")} in this space.
      Each has a Share of its own: <Documents api={api} slugs={ownDocuments} />
    </>
  );
}

/** Nothing, unless a role on the document is below the one in its space, and so has no effect. */
function outranked(name: string, role: Role, { spaceRole }: Changed): string {
  const place = (wanted?: Role | null) => MEMBER_ROLES.findIndex(([each]) => each === wanted);
  const [, kept] = MEMBER_ROLES[place(spaceRole)] ?? [];
  return kept && place(spaceRole) < place(role)
    ? `${name} keeps the higher role that the space gives: ${kept}. Lower it in the space's Share.`
    : "";
}

const pathOf = (accountId: string) => `members/${encodeURIComponent(accountId)}`;

interface Shared {
  api: Api;
  scope: Scope;
  reload: () => void;
  /** Says what came of a change. */
  tell: (news: ComponentChildren) => void;
}

function Controls({ api, scope, reload, tell, member }: Shared & { member: Member }) {
  const { accountId, name } = member;
  const isSelf = accountId === api.account;
  const remove = () => {
    let keepLinks: true | undefined;
    const hooks = ` Webhooks that ${isSelf ? "you" : "they"} made as an owner stop.`;
    const text = isSelf
      ? "You lose this role at once. Only an owner can give it back."
      : `They lose this role at once, also where the ${scope} is open. What they wrote stays.`;
    ask({
      title: isSelf ? `Leave this ${scope}?` : `Remove ${name}?`,
      text: member.from === scope ? text + hooks : text,
      more: (
        <KeepLinks
          label={`Keep the links that ${isSelf ? "you" : "they"} made, which otherwise end too`}
          chosen={(keep) => (keepLinks = keep)}
        />
      ),
      confirm: isSelf ? "Leave" : "Remove",
      doing: "Removing the member",
      action: async (_answer, attempt) => {
        const path = pathOf(accountId) + (keepLinks ? "?keepLinks=true" : "");
        const left = await attempt.send<Changed>(api, "DELETE", path, {}, `${name} was removed.`);
        tell(remainder(api, name, left));
        if (isSelf) location.assign(api.root);
        else reload();
      },
    });
  };
  const store = async (attempt: Attempt, role: Role) => {
    const done = "The access was changed.";
    tell(outranked(name, role, await attempt.send(api, "PUT", pathOf(accountId), { role }, done)));
  };
  return (
    <>
      {/* One arrow key would take an owner's own rights, and with them the way back. */}
      {isSelf || member.from !== scope ? (
        <span class="hint">{roleName(member.role)}</span>
      ) : (
        <RoleChanger
          label={name}
          holder={member}
          choices={member.kind === "agent" ? ROLE_NAMES : MEMBER_ROLES}
          {...{ store, reload }}
        />
      )}
      <Button kind="quiet" aria-description={name} onClick={remove}>
        {isSelf ? "Leave" : "Remove"}
      </Button>
    </>
  );
}

function Adding({
  api,
  scope,
  reload,
  tell,
  server,
  members,
}: Shared & { server: Api; members: Member[] }) {
  const accounts = useRead(() =>
    server.get<{ accounts: (Account & { disabled?: boolean })[] }>("accounts"),
  );
  const [chosen, setChosen] = useState("");
  const [role, setRole] = useState<Role>("editor");
  const { busy, run } = useAction();
  const own = new Set(members.flatMap(({ accountId, from }) => (from === scope ? accountId : [])));
  const others = accounts.data?.accounts.filter(
    (each) => !each.disabled && !own.has(each.accountId),
  );
  const choices: Choices<string> = (others ?? []).map(({ accountId, name, handle, kind }) => [
    accountId,
    `${name} (@${handle}${kind === "agent" ? ", agent" : ""})`,
  ]);
  const work = async (attempt: Attempt) => {
    const account = others?.find(({ accountId }) => accountId === chosen);
    if (!account) throw new Error("Choose whom to add.");
    const done = `${account.name} was added.`;
    const changed = await attempt.send<Changed>(api, "PUT", pathOf(chosen), { role }, done);
    tell(outranked(account.name, role, changed) || done);
    setChosen("");
    reload();
  };
  return (
    <>
      <Unread problem={accounts.problem} />
      <Form class="row fields adding" busy={busy} onSubmit={() => run({ doing: "Adding", work })}>
        <Field label="Account">
          <Select
            label="Account"
            choices={[["", others?.length === 0 ? "Everyone is a member" : "Choose…"], ...choices]}
            value={chosen}
            onValue={setChosen}
          />
        </Field>
        <Field label="Role">
          <Select label="Role" choices={MEMBER_ROLES} value={role} onValue={setRole} />
        </Field>
        <Submit>Add member</Submit>
      </Form>
    </>
  );
}

/** The link is forgotten, or it would outlast a sign-out. Until the page ends, it may note it again. */
function reopenAsAccount({ slug, token }: Api, scope: Scope): void {
  const forget = () => (scope === "space" ? forgetSpaceLink(token) : forgetVisit(slug, token));
  addEventListener("pagehide", forget);
  const address = new URL(location.href);
  address.searchParams.delete("token");
  history.replaceState(history.state, "", address);
  location.reload();
}

interface MembersProps {
  api: Api;
  scope: Scope;
  isOwner: boolean;
  /** Waits until the server has all that this page has written. */
  saved: (signal: AbortSignal) => Promise<void>;
}

/** For a page that an owner's link has opened, at a browser where someone is signed in. */
function Claiming(props: Omit<MembersProps, "isOwner"> & { server: Api; owns: boolean }) {
  const { api, scope, saved, server, owns } = props;
  const body = { token: api.token, [scope === "space" ? "spaceId" : "slug"]: api.slug };
  const work = async (attempt: Attempt) => {
    await saved(attempt.signal);
    if (!owns) await attempt.send(server, "POST", "me/claim", body, "It was added.");
  };
  return (
    <div class="row">
      <p class="hint grow">
        {owns
          ? "Your account is an owner, but this tab writes as the link that opened it."
          : "Make your account an owner, so that you no longer need this link."}
      </p>
      <ActionButton
        doing={owns ? "Opening it" : "Adding it to your account"}
        work={work}
        onDone={() => reopenAsAccount(api, scope)}
      >
        {owns ? "Open as my account" : "Add to my account"}
      </ActionButton>
    </div>
  );
}

/** `onChanged` follows each change, since the links that a member made end or sink with its role. */
export function Members(props: MembersProps & { onChanged: () => void }) {
  const { api, scope, isOwner, saved, onChanged } = props;
  const { data, problem, busy, reload } = useRead(async () => {
    const { members } = await api.get<{ members: Member[] }>("members");
    return { members, me: api.account ?? (await whoIsSignedIn(api.root))?.accountId };
  });
  const { members = [], me } = data ?? {};
  const server = me && new ServerApi(api.root, me);
  const [news, setNews] = useState<ComponentChildren>("");
  const tell = (told: ComponentChildren) => {
    setNews(told);
    onChanged();
  };
  const shared = { api, scope, reload, tell };
  const owns = members.some(({ accountId, role }) => accountId === me && role === "owner");
  return (
    <>
      {isOwner && server && <Adding {...shared} server={server} members={members} />}
      <Unread problem={problem} />
      <ul class="items" aria-busy={busy}>
        {members.map((member) => (
          <li key={member.accountId}>
            <Avatar {...member} />
            <div class="grow">
              <NameTag {...member} />
              <small>
                @{member.handle}
                {member.accountId === me && " · you"}
                {member.from !== scope && " · through the space"}
                {member.disabled && " · disabled"}
              </small>
            </div>
            {isOwner && (member.from === scope || member.documentRole) ? (
              <Controls {...shared} member={member} />
            ) : (
              <span class="hint">{roleName(member.role)}</span>
            )}
          </li>
        ))}
      </ul>
      <p class="hint member-news" aria-live="polite">
        {news}
      </p>
      {server && !api.account && <Claiming {...{ api, scope, saved, server, owns }} />}
      {data && !server && (
        <p class="hint">
          To add members,{" "}
          <a href={new URL("sign-in", api.root).href} target="_blank" rel="noopener">
            sign in
          </a>{" "}
          and open this again.
        </p>
      )}
    </>
  );
}
