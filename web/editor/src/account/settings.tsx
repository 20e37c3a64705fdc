// What a person sets for their own account.
import { useState } from "preact/hooks";
import type { Me } from "../lib/account";
import type { Api } from "../lib/api";
import { when } from "../lib/format";
import { MAX_NAME_LENGTH } from "../lib/people";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { Field, Form, Input, Submit, Unread } from "../ui/form";
import { useAction, useRead } from "../ui/requests";
import { Secret } from "../ui/secret";
import { Section } from "../ui/section";
import { toast } from "../ui/toast";
import { useNewPassword } from "./entering";

interface Own {
  server: Api;
  me: Me;
  changed: (me: Me) => void;
}

function Profile({ server, me, changed }: Own) {
  const [name, setName] = useState(me.name);
  const { busy, run } = useAction();
  const store = (body: Partial<Me>, done: string) => {
    const work = async (attempt: Attempt) => {
      await attempt.send(server, "PATCH", "me", body, done);
      changed({ ...me, ...body });
      toast(done);
    };
    return run({ doing: "Saving", work });
  };
  const isMailless =
    useRead(() => server.get<{ mail: boolean }>("auth/options")).data?.mail === false;
  const on = isMailless ? "Saved, for when this server sends mail." : "Mail is on.";
  const setMail = (mail: boolean) => store({ mail }, mail ? on : "Mail is off.");
  return (
    <>
      <Form
        class="row fields"
        busy={busy}
        onSubmit={() => store({ name: name.trim() }, "Your name was changed.")}
      >
        <Field label="Name">
          <Input required maxLength={MAX_NAME_LENGTH} value={name} onValue={setName} />
        </Field>
        <Submit kind={undefined}>Save</Submit>
      </Form>
      <p class="hint">
        You sign in as <b>{me.handle}</b>, and others mention you as <b>@{me.handle}</b>.
      </p>
      {me.email ? (
        <label class="row">
          <input type="checkbox" checked={me.mail} onChange={() => setMail(!me.mail)} />
          <span class="grow">Mail my unread notices to {me.email}</span>
        </label>
      ) : (
        <p class="hint">To get your notices by mail, ask an admin to add your address.</p>
      )}
      {isMailless && (
        <p class="hint">
          This server sends no mail until whoever runs it sets <code>COEDIT_SMTP_URL</code>. Your
          notices are in your inbox.
        </p>
      )}
    </>
  );
}

function Password({ server, close }: { server: Api; close: () => void }) {
  const [current, setCurrent] = useState("");
  const password = useNewPassword();
  const { busy, run } = useAction();
  const done = "Your password was changed.";
  const work = async (attempt: Attempt) => {
    await attempt.send(server, "POST", "me/password", { current, password: password.read() }, done);
    toast(done);
  };
  const submit = async () =>
    (await run({ doing: "Changing the password", hasCancel: true, work })) && close();
  return (
    <Form class="stack" busy={busy} onSubmit={submit}>
      <p>Your other browsers are then signed out.</p>
      <Field label="Current password">
        <Input
          autofocus
          type="password"
          autocomplete="current-password"
          value={current}
          onValue={setCurrent}
        />
      </Field>
      {password.fields}
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Submit>Change password</Submit>
      </div>
    </Form>
  );
}

interface Credential {
  id: string;
  name: string;
  createdAt: string;
  current?: boolean;
}

const ENDINGS = {
  sessions: { verb: "Sign out", since: "Signed in", text: "That browser loses access at once." },
  tokens: { verb: "Revoke", since: "Made", text: "Whatever uses it loses access at once." },
};

/** It is read again whenever `turn` changes. */
function Credentials({
  server,
  kind,
  turn,
}: {
  server: Api;
  kind: keyof typeof ENDINGS;
  turn?: unknown;
}) {
  const { data, problem, busy, reload } = useRead(
    () => server.get<Record<string, Credential[]>>(`me/${kind}`),
    [turn],
  );
  const { verb, since, text } = ENDINGS[kind];
  const end = ({ id, name }: Credential) =>
    ask({
      title: `${verb} “${name}”?`,
      text,
      confirm: verb,
      doing: "Ending it",
      action: async (_answer, attempt) => {
        await attempt.send(server, "DELETE", `me/${kind}/${id}`, {}, "It was ended.");
        reload();
      },
    });
  return (
    <>
      <Unread problem={problem} />
      <ul class="items" aria-busy={busy}>
        {data?.[kind]?.map((each) => (
          <li key={each.id}>
            <div class="grow">
              <bdi>{each.name}</bdi>
              <small>{`${since} ${when(each.createdAt)}`}</small>
            </div>
            {each.current ? (
              <span class="badge">This browser</span>
            ) : (
              <Button kind="quiet" aria-description={each.name} onClick={() => end(each)}>
                {verb}
              </Button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function Tokens({ server }: { server: Api }) {
  const [name, setName] = useState("");
  const [made, setMade] = useState<{ name: string; token: string }>();
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    const body = { name: name.trim() };
    const done = "The token was made.";
    const { token } = await attempt.send<{ token: string }>(
      server,
      "POST",
      "me/tokens",
      body,
      done,
      "Reload, and look in the list before you make another.",
    );
    setMade({ ...body, token });
    setName("");
  };
  return (
    <>
      <p class="hint">A token lets a program act as you, with all of your rights.</p>
      <Credentials server={server} kind="tokens" turn={made} />
      <Form
        class="row fields"
        busy={busy}
        onSubmit={() => run({ doing: "Making the token", work })}
      >
        <Field label="What it is for">
          <Input required maxLength={MAX_NAME_LENGTH} value={name} onValue={setName} />
        </Field>
        <Submit kind={undefined}>Create token</Submit>
      </Form>
      {made && (
        <Secret noun="token" value={made.token}>
          This is the token for <bdi>{made.name}</bdi>.
        </Secret>
      )}
    </>
  );
}

export function Settings(own: Own) {
  const { server } = own;
  const [turn, setTurn] = useState({});
  const changePassword = () =>
    openDialog({ title: "Change your password", class: "small" }, (close) => (
      <Password
        server={server}
        close={() => {
          close();
          setTurn({});
        }}
      />
    ));
  return (
    <>
      <Section onPage title="Profile">
        <Profile {...own} />
      </Section>
      <Section onPage title="Signing in">
        <Credentials server={server} kind="sessions" turn={turn} />
        <div class="row" hidden={!own.me.hasPassword}>
          <Button onClick={changePassword}>Change password</Button>
        </div>
      </Section>
      <Section onPage title="Tokens">
        <Tokens server={server} />
      </Section>
    </>
  );
}
