// Signing in, and joining by an invitation.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { whoIsSignedIn } from "../lib/account";
import { readJson, request } from "../lib/api";
import type { Account } from "../lib/server";
import { loadInTab, saveInTab } from "../lib/storage";
import { Field, Form, Input, Submit } from "../ui/form";
import { useWindowEvent } from "../ui/hooks";
import { Report, useAction, useRead } from "../ui/requests";

/** By the code with which a failed single sign-on comes back. */
const FAILURES: Record<string, string> = {
  "sso-state": "That sign-on was begun too long ago, or in another browser. Try again.",
  "sso-denied": "The provider did not let you in.",
  "sso-unavailable": "The provider did not answer as it should. The server's log says more.",
  "sso-token": "The provider's answer could not be trusted. The server's log says why.",
  "sso-unverified": "The provider has not verified your mail address. Verify it there first.",
  "sso-not-invited": "Your address cannot join by itself. Ask an admin for an invitation.",
  "sso-waiting": "An account has your address already. Ask an admin to join this sign-on to it.",
  "sso-other-account": "That sign-on belongs to another account than the one that was invited.",
  "account-disabled": "Your account is disabled. An admin can enable it.",
  "bad-invitation": "That invitation was used or replaced. Ask an admin for another.",
  "invitation-expired": "That invitation has expired. Ask an admin for another.",
  "rate-limited": "There were too many failed tries from here. Wait a minute.",
};
const FAILED = "Single sign-on did not work. Try again, or ask an admin of this server.";

const query = new URLSearchParams(location.search);
const cause = query.get("error");
const failure = cause ? (Object.hasOwn(FAILURES, cause) ? FAILURES[cause] : FAILED) : undefined;

/** In sessionStorage, the invitation with which this tab last went to the provider. */
const INVITATION = "invitation";

/**
 * Every failed sign-on comes back to the sign-in page. A second try from there would go without
 * the invitation, and make another account than the invited one.
 */
export function returnToInvitation(root: URL): void {
  const code = failure && loadInTab(INVITATION);
  if (code && location.pathname.endsWith("/sign-in"))
    history.replaceState(null, "", new URL(`join${location.search}#${code}`, root));
}

function post(url: URL, body: object): Promise<Blob> {
  const headers = { "Content-Type": "application/json" };
  return request(url, { method: "POST", headers, body: JSON.stringify(body) }).catch((error) => {
    throw error?.code === "RATE_LIMITED" ? new Error(FAILURES["rate-limited"]) : error;
  });
}

/** Only a page of this server, since anyone can write an address. */
function nextPage(root: URL): URL {
  const next = URL.parse(query.get("next") ?? "", root);
  return next?.href.startsWith(root.href) ? next : root;
}

interface EntryProps {
  root: URL;
  route: string;
  submit: string;
  doing: string;
  /** It may throw, if a field is wrong. */
  body: () => object;
  /** An invitation's. */
  code?: string;
  children: ComponentChildren;
}

function Entry({ root, route, submit, doing, body, code, children }: EntryProps) {
  const options = useRead(async () =>
    readJson<{ singleSignOn: boolean }>(await request(new URL("auth/options", root))),
  );
  const { busy, run } = useAction();
  const next = nextPage(root);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("[required]")?.focus(), []);
  const work = async () => {
    await post(new URL(route, root), body());
    if (!(await whoIsSignedIn(root)))
      throw new Error("This browser did not keep the cookie. Allow cookies for this site.");
    location.replace(next);
  };
  const onward = new URLSearchParams({ next: next.pathname + next.hash, ...(code && { code }) });
  return (
    <>
      {options.data?.singleSignOn && (
        <>
          <a
            class="button"
            href={new URL(`auth/oidc/start?${onward}`, root).href}
            onClick={() => saveInTab(INVITATION, code)}
          >
            Use single sign-on
          </a>
          <p class="hint or">or</p>
        </>
      )}
      <Form ref={form} class="stack" busy={busy} onSubmit={() => run({ doing, work })}>
        {children}
        <Submit>{submit}</Submit>
      </Form>
    </>
  );
}

interface CardProps {
  title: string;
  /** What is wrong from the start. */
  trouble?: string;
  children?: ComponentChildren;
}

export function Card({ title, trouble, children }: CardProps) {
  const [problem, setProblem] = useState<string>();
  return (
    <main class="entry">
      <h1>{title}</h1>
      <div role="alert" class="problem">
        {problem ?? trouble}
      </div>
      <Report.Provider value={setProblem}>{children}</Report.Provider>
    </main>
  );
}

export function SignIn({ root }: { root: URL }) {
  const [handle, setHandle] = useState("");
  const [password, setPassword] = useState("");
  return (
    <Card title="Sign in to coedit" trouble={failure}>
      <Entry
        root={root}
        route="auth/sign-in"
        submit="Sign in"
        doing="Signing in"
        body={() => ({ handle: handle.trim().replace(/^@/, ""), password })}
      >
        <Field label="Handle or mail address">
          <Input
            required
            autocomplete="username"
            autocapitalize="none"
            spellcheck={false}
            value={handle}
            onValue={setHandle}
          />
        </Field>
        <Field label="Password">
          <Input
            type="password"
            required
            autocomplete="current-password"
            value={password}
            onValue={setPassword}
          />
        </Field>
      </Entry>
      <p class="hint">
        No account, or a lost password? Ask an admin of this server for an invitation.
      </p>
    </Card>
  );
}

/** Two fields for a new password. `read` throws unless they agree. */
export function useNewPassword() {
  const [password, setPassword] = useState("");
  const [again, setAgain] = useState("");
  const common = { type: "password", required: true, autocomplete: "new-password" } as const;
  return {
    fields: (
      <>
        <Field label="New password">
          <Input {...common} value={password} onValue={setPassword} />
        </Field>
        <Field label="The same again">
          <Input {...common} value={again} onValue={setAgain} />
        </Field>
      </>
    ),
    read() {
      if (password !== again) throw new Error("The two passwords differ.");
      return password;
    },
  };
}

export function Join({ root }: { root: URL }) {
  const [code, setCode] = useState(location.hash.slice(1));
  useWindowEvent("hashchange", () => setCode(location.hash.slice(1)));
  const password = useNewPassword();
  const { data, problem } = useRead(async () => {
    if (!code) throw new Error("This invitation is cut short. Open the whole link that you got.");
    return readJson<Account>(await post(new URL("auth/invitation", root), { code }));
  }, [code]);
  return (
    <Card title="Join coedit" trouble={problem || failure}>
      {data && !problem && (
        <>
          <p>
            This invitation is for <bdi>{data.name}</bdi>, whose handle is <b>{data.handle}</b>.
          </p>
          <Entry
            root={root}
            route="auth/join"
            submit="Join"
            doing="Joining"
            code={code}
            body={() => ({ code, password: password.read() })}
          >
            {/* So that a password manager keeps the handle too. */}
            <input hidden readOnly autocomplete="username" value={data.handle} />
            {password.fields}
            <p class="hint">At least 8 characters.</p>
          </Entry>
        </>
      )}
      <p class="hint">
        Joined already? <a href={new URL("sign-in", root).href}>Sign in</a>.
      </p>
    </Card>
  );
}
