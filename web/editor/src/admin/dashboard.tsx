// The page of an operator who has signed in. It asks the server again and again.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { type Choices, Input, Select } from "../ui/form";
import { useWindowEvent } from "../ui/hooks";
import { DocumentHead, type Outcome, revoking } from "./document";
import {
  accountOf,
  addressOf,
  askForOverview,
  call,
  type Link,
  type Operation,
  openSlug,
  type Query,
  type Shown,
} from "./overview";
import { totalsOf, troublesOf } from "./summary";
import { Tables } from "./tables";

const REFRESH_MS = 1500;
const TYPING_PAUSE_MS = 150;

/** A slug is whole once something follows it, or once it has all its twelve letters. */
const ADDRESS = /\/(?:d|documents|s|spaces)\/([a-z0-9]+(?=[?/#\s])|[a-z0-9]{12,})/;

const KINDS: Choices<string> = [
  ["", "All events"],
  ["refusal", "Refusals"],
  ["dropped", "Dropped writes"],
  ["eviction", "Evictions"],
  ["bump", "Epoch bumps"],
  ["other", "Other"],
];

interface FrameProps {
  trouble: string;
  totals?: string;
  signOut?: () => void;
  children: ComponentChildren;
}

export function Frame({ trouble, totals, signOut, children }: FrameProps) {
  return (
    <>
      <header>
        <h1>
          <a href={addressOf("")}>coedit admin</a>
        </h1>
        <p id="totals" class="muted">
          {totals}
        </p>
        {signOut && <Button onClick={() => signOut()}>Sign out</Button>}
      </header>
      <main>
        <p class="problem" role="alert" hidden={!trouble}>
          {trouble}
        </p>
        {children}
      </main>
    </>
  );
}

type Made = Partial<Record<"webShareUrl" | "inviteUrl" | "token", string>>;

interface Session {
  token: string;
  signOut: (why?: string) => void;
}

function useOverview({ token, signOut }: Session, query: Query, live: boolean) {
  const [shown, setShown] = useState<Shown>();
  const [trouble, setTrouble] = useState("");
  const [turn, setTurn] = useState({});
  const refresh = () => setTurn({});
  useLayoutEffect(() => {
    let wanted = true;
    let timer: number | undefined;
    void askForOverview(token, query).then((answer) => {
      if (!wanted) return;
      if (answer.success) {
        setShown({ ...answer, ...query });
        setTrouble(troublesOf(answer));
      } else if (answer.code === "UNAUTHORIZED") {
        return signOut("That is not this server's operator token.");
      } else setTrouble(`${answer.error} What is shown may be out of date.`);
      if (live && !document.hidden) timer = setTimeout(refresh, REFRESH_MS);
    });
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [turn, live, ...Object.values(query)]);
  useWindowEvent("visibilitychange", () => live && refresh());
  return { shown, trouble, refresh };
}

export function Dashboard(session: Session) {
  const [slug, setSlug] = useState(openSlug);
  const [typed, setTyped] = useState("");
  const [find, setFind] = useState("");
  const [kind, setKind] = useState("");
  const [live, setLive] = useState(true);
  /** By slug, since an answer may come when the operator has gone on to another document. */
  const [outcomes, setOutcomes] = useState(new Map<string, Outcome>());
  const { shown, trouble, refresh } = useOverview(session, { slug, find, kind }, live);

  useLayoutEffect(() => {
    const timer = setTimeout(() => setFind(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const clearFilter = () => {
    setTyped("");
    setFind("");
  };
  const filter = (text: string) => {
    // Only the slug of a pasted share link is used, so that its token goes nowhere.
    const pasted = text.match(ADDRESS)?.[1];
    if (!pasted) return setTyped(text);
    clearFilter();
    location.hash = addressOf(pasted);
    refresh();
  };
  useWindowEvent("hashchange", () => {
    // A title that found this document would match nothing in its timeline.
    const listed = [
      ...(shown?.documents ?? []).map((head) => head.slug),
      ...(shown?.accounts ?? []).map((account) => account.accountId),
    ];
    if (!shown?.slug && listed.includes(openSlug())) clearFilter();
    setSlug(openSlug());
    setOutcomes((last) => new Map([...last].filter(([of]) => of !== slug)));
    scrollTo(0, 0);
  });

  const perform = async ({ path, method = "POST", fields, done, keepsOwnerLink }: Operation) => {
    const subject = shown?.slug ?? "";
    const tell = (text: string, made?: string) =>
      setOutcomes((last) => {
        const ownerLink = keepsOwnerLink ? last.get(subject)?.ownerLink : made;
        return new Map(last).set(subject, { text, ownerLink });
      });
    tell("Waiting for the server…");
    const kind = shown?.documents?.[0]?.isSpace ? "spaces" : "documents";
    const root = shown && accountOf(shown) ? "accounts" : `admin/${kind}`;
    const route = `${root}/${encodeURIComponent(subject)}/${path}`;
    const answer = await call<Made>(session.token, method, route, fields);
    if (answer.success) tell(done, answer.webShareUrl ?? answer.inviteUrl ?? answer.token);
    else tell(answer.error);
    refresh();
  };
  const choose = (operation: Operation, title: string) => {
    const { question: text, label: confirm } = operation;
    ask({ title, text, confirm, action: () => void perform(operation) });
  };
  const revoke = (link: Link) =>
    choose(
      revoking(link, !!shown?.documents?.[0]?.isSpace),
      `${link.name ?? "Unnamed"}, ${link.role}, ${link.id}`,
    );

  return (
    <Frame trouble={trouble} totals={shown && totalsOf(shown)} signOut={session.signOut}>
      {!!shown?.slug && (
        <DocumentHead
          shown={shown}
          outcome={outcomes.get(shown.slug)}
          onChoose={shown.slug === slug ? choose : undefined}
        />
      )}
      {shown && (
        <search class="row">
          <Input
            type="search"
            aria-label="Filter"
            placeholder="Filter by person, title, code or address"
            maxLength={200}
            value={typed}
            onValue={filter}
          />
          <Select label="Kind of event" choices={KINDS} value={kind} onValue={setKind} />
          <label>
            <input type="checkbox" checked={live} onChange={() => setLive(!live)} /> Live
          </label>
        </search>
      )}
      {shown && <Tables shown={shown} onRevoke={revoke} onChoose={choose} />}
    </Frame>
  );
}
