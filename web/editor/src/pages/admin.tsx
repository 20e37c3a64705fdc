// The page at /admin.

import { render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dashboard, Frame } from "../admin/dashboard";
import { loadInTab, saveInTab } from "../lib/storage";
import { Form, Input, Submit } from "../ui/form";
import { raiseNotices } from "../ui/notice";

const TOKEN_KEY = "operator";

function SignIn({ onToken }: { onToken: (token: string) => void }) {
  const [token, setToken] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => input.current?.focus(), []);
  return (
    <Form id="sign-in" onSubmit={() => onToken(token.trim())}>
      <label for="token">Operator token</label>
      <Input
        ref={input}
        id="token"
        type="password"
        autocomplete="current-password"
        required
        value={token}
        onValue={setToken}
      />
      <Submit>Sign in</Submit>
      <small>It is the server's COEDIT_OPERATOR_TOKEN, and is kept only in this tab.</small>
    </Form>
  );
}

function Admin({ given }: { given: string | null }) {
  const [token, setToken] = useState(() => given || loadInTab(TOKEN_KEY));
  const [trouble, setTrouble] = useState("");
  const signIn = (typed: string) => {
    saveInTab(TOKEN_KEY, typed);
    setToken(typed);
  };
  const signOut = (why = "") => {
    saveInTab(TOKEN_KEY, undefined);
    setToken(undefined);
    setTrouble(why);
  };
  if (token !== undefined) return <Dashboard token={token} signOut={signOut} />;
  return (
    <Frame trouble={trouble}>
      <SignIn onToken={signIn} />
    </Frame>
  );
}

const givenToken = new URLSearchParams(location.search).get("token");
if (givenToken) {
  saveInTab(TOKEN_KEY, givenToken);
  history.replaceState(null, "", location.pathname + location.hash);
}
render(<Admin given={givenToken} />, document.body);
raiseNotices();
