// The share dialog: links for people, links for agents, and the owner's controls.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Api, AuthorKind, Role } from "../lib/api";
import { MAX_NAME_LENGTH } from "../lib/people";
import type { Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { CopyButton } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { ActionButton, Field, Form, Input, Readout, Select, Submit, Unread } from "../ui/form";
import { useListener } from "../ui/hooks";
import { useAction, useRead } from "../ui/requests";
import { AgentSetup } from "./agent";
import { type Link, LinkRow, ROLE_NAMES } from "./links";
import { Rules } from "./rules";

const PAUSE = {
  path: "pause",
  label: "Pause sharing",
  doing: "Pausing",
  done: "Sharing was paused.",
  text: "Lock everyone else out for now. Their links work again when you resume.",
};

const RESUME = {
  path: "resume",
  label: "Resume sharing",
  doing: "Resuming",
  done: "Sharing was resumed.",
  text: "Sharing is paused. Nobody can write, and only the owner can open this document.",
};

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Address({ api, token }: { api: Api; token: string }) {
  const address = api.address(token);
  return (
    <div class="row">
      <Readout label="New link" value={address} />
      <CopyButton text={() => address} label="Copy link" />
    </div>
  );
}

const accessOf = (role: Role) => `“${new Map(ROLE_NAMES).get(role)}”`;

interface LinkMakerProps {
  api: Api;
  kind: AuthorKind;
  onMade: () => void;
  /** What an agent is handed. */
  Setup?: typeof AgentSetup;
}

export function LinkMaker({ api, kind, onMade, Setup = AgentSetup }: LinkMakerProps) {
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
          {isAgent ? <Setup api={api} {...made} /> : <Address api={api} token={made.token} />}
          <p class="hint">
            Copy it now: it is shown only once. Anyone who has it gets this access.
          </p>
        </div>
      )}
    </>
  );
}

function Pausing({ page: { api, connection } }: { page: Page }) {
  const [paused, setPaused] = useState(connection.paused);
  // Every pause or resume ends the session, so only a live one knows which came last.
  useListener([connection.changed], () => {
    if (connection.state.name === "live") setPaused(connection.paused);
  });
  const { path, label, doing, done, text } = paused ? RESUME : PAUSE;
  const work = async (attempt: Attempt) => {
    await connection.changingAccess(attempt.send(api, "POST", path, {}, done));
    setPaused(!paused);
  };
  return (
    <div class="row">
      <p class="hint grow">{text}</p>
      <ActionButton doing={doing} work={work}>
        {label}
      </ActionButton>
    </div>
  );
}

function Share({ page, isOwner }: { page: Page; isOwner: boolean }) {
  const { api, connection } = page;
  const links = useRead(async () =>
    isOwner ? (await api.get<{ links: Link[] }>("access-links")).links : [],
  );
  return (
    <>
      {connection.visit?.spaceId && (
        <p class="hint scope">
          Links made here open this document alone. The one in your address bar opens the whole
          space, so keep it to yourself.
        </p>
      )}
      <Section title="Invite people">
        <LinkMaker api={api} kind="human" onMade={links.reload} />
      </Section>
      <Section title="Add an agent">
        <LinkMaker api={api} kind="agent" onMade={links.reload} />
      </Section>
      {isOwner && (
        <>
          <Section title="Links">
            <Unread problem={links.problem} />
            <ul class="items" aria-busy={links.busy}>
              {links.data?.map((link) => (
                <LinkRow
                  key={link.tokenId}
                  api={api}
                  connection={connection}
                  link={link}
                  inUse={link.tokenId === connection.visit?.link}
                  reload={links.reload}
                />
              ))}
            </ul>
          </Section>
          <Section title="Deny rules for agents">
            <Rules api={api} />
          </Section>
          <Section title="Pause">
            <Pausing page={page} />
          </Section>
        </>
      )}
    </>
  );
}

export function openShare(page: Page): void {
  const isOwner = page.connection.visit?.role === "owner";
  openDialog({ title: "Share", class: "share" }, () => <Share page={page} isOwner={isOwner} />);
}
