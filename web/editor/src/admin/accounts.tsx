// How accounts are listed, and what the operator can do to one.
import { count } from "../lib/format";
import { Button } from "../ui/button";
import type { TableProps } from "../ui/table";
import { code, documentLink, tag, time } from "./cells";
import type { Account, Operation, SignOn } from "./overview";

const SHOWN_ONCE = "Copy it now: it is shown only once.";

const DISABLE: Operation = {
  path: "disable",
  label: "Disable",
  question:
    "Disable this account? It is put out everywhere. Its sessions, its tokens and the links that it made end for good.",
  done: "It is disabled.",
};

const ENABLE: Operation = {
  path: "enable",
  label: "Enable",
  question: "Enable this account? It has its password and its roles again.",
  done: "It is enabled.",
};

const INVITE: Operation = {
  path: "invite",
  label: "New invitation",
  question: "Make a link that sets a new password? Whoever has it controls the account.",
  done: SHOWN_ONCE,
};

const RESET: Operation = {
  path: "invite",
  fields: { reset: true },
  label: "Reset",
  question: "End this account's password, sessions and tokens, and make a new way in?",
  done: SHOWN_ONCE,
};

export function accountOperations({ disabled, kind }: Account): Operation[] {
  if (disabled) return [ENABLE];
  return kind === "agent" ? [RESET, DISABLE] : [INVITE, RESET, DISABLE];
}

const kindOf = ({ admin, kind }: Account) => (admin ? "admin" : kind === "agent" ? kind : "person");

function stateOf({ disabled, joined, invitedUntil }: Account): string {
  if (disabled) return "disabled";
  return joined ? "active" : invitedUntil ? "invited" : "never joined";
}

export function accountFacts(account: Account): string[] {
  const { handle, email, sessions, tokens } = account;
  const held = [count(sessions, "session"), count(tokens, "token")];
  return [`@${handle}`, ...(email ? [email] : []), kindOf(account), stateOf(account), ...held];
}

export const accountColumns: TableProps<Account>["columns"] = {
  Name: (row) => documentLink(row.accountId, row.name),
  Handle: (row) => code(`@${row.handle}`),
  Address: (row) => row.email,
  Kind: kindOf,
  State: (row) => (
    <>
      {tag(stateOf(row), row.disabled ? "bad" : undefined)}{" "}
      {row.waiting.length > 0 && tag("a sign-on waits", "notable")}
    </>
  ),
  Sessions: (row) => row.sessions,
  Tokens: (row) => row.tokens,
  "Signed in": (row) => row.signedInAt && time(row.signedInAt),
};

function signOnOperations({ identityId, joined }: SignOn): Operation[] {
  const join = {
    path: "identities",
    fields: { identityId },
    label: "Join",
    question: "Let this sign-on open the account? Ask its owner first whether it was them.",
    done: "They are joined.",
  };
  const drop = {
    path: `identities/${identityId}`,
    method: "DELETE",
    label: "Drop",
    question: joined
      ? "Drop this sign-on? It opens the account no more, and the account's sessions end."
      : "Drop this sign-on? It will wait again if it comes back.",
    done: "It is dropped.",
  };
  return joined ? [drop] : [join, drop];
}

export const signOnColumns = (
  onChoose: (operation: Operation, subject: string) => void,
): TableProps<SignOn>["columns"] => ({
  State: (row) => (row.joined ? tag("joined") : tag("waiting", "notable")),
  Address: (row) => row.email,
  Subject: (row) => code(row.subject),
  Issuer: (row) => row.issuer,
  Seen: (row) => time(row.at),
  Action: (row) => (
    <div class="row">
      {signOnOperations(row).map((operation) => (
        <Button key={operation.label} onClick={() => onChoose(operation, row.subject)}>
          {operation.label}
        </Button>
      ))}
    </div>
  ),
});
