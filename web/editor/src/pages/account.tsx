// The pages at /sign-in, /join and /account.
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Bar } from "../account/bar";
import { Card, Join, returnToInvitation, SignIn } from "../account/entering";
import { People } from "../account/people";
import { Settings } from "../account/settings";
import { accountsAreOn, endAtNextSignIn, type Me, signInUrl, whoIsSignedIn } from "../lib/account";
import { ServerApi } from "../lib/server";
import { applyTheme } from "../lib/theme";
import { mendCrossings } from "../queue/crossing";
import type { Queue } from "../queue/queue";
import { startQueue } from "../queue/start";
import { useWindowEvent } from "../ui/hooks";
import { raiseNotices } from "../ui/notice";
import { Report } from "../ui/requests";
import { Toast } from "../ui/toast";

const root = new URL(".", location.href);

function AccountPage({ first, server, queue }: { first: Me; server: ServerApi; queue: Queue }) {
  const [me, setMe] = useState(first);
  const [problem, setProblem] = useState("");
  const [hash, setHash] = useState(location.hash);
  useWindowEvent("hashchange", () => setHash(location.hash));
  const people = me.admin && hash === "#people";
  const title = people ? "People and agents" : "Settings";
  useLayoutEffect(() => {
    document.title = `${title} · coedit`;
  }, [title]);
  return (
    <>
      <Bar me={me} server={server} queue={queue} />
      <main class="settings">
        <h1>{title}</h1>
        <div role="alert" class="problem">
          {problem}
        </div>
        <Report.Provider value={setProblem}>
          {people ? (
            <People server={server} />
          ) : (
            <Settings server={server} me={me} changed={setMe} />
          )}
        </Report.Provider>
        <Toast />
      </main>
    </>
  );
}

async function content() {
  if (!accountsAreOn()) {
    const trouble = "This server has no accounts. Its documents open by their links.";
    return <Card title="coedit" trouble={trouble} />;
  }
  if (!location.pathname.endsWith("/account")) {
    returnToInvitation(root);
    const joins = location.pathname.endsWith("/join");
    document.title = `${joins ? "Join" : "Sign in"} · coedit`;
    return joins ? <Join root={root} /> : <SignIn root={root} />;
  }
  const me = await whoIsSignedIn(root);
  if (!me) return location.replace(signInUrl(root));
  const { accountId } = me;
  endAtNextSignIn(accountId, true);
  const server = new ServerApi(root, accountId);
  return (
    <AccountPage
      first={me}
      server={server}
      queue={startQueue(root, accountId, async () => mendCrossings)}
    />
  );
}

applyTheme();
void content().then((page) => {
  render(page ?? null, document.body);
  raiseNotices();
});
