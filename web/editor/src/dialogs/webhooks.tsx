// Where the events of a document or a space are posted, and how that is going.
import { useState } from "preact/hooks";
import type { Api } from "../lib/api";
import { count, when } from "../lib/format";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { type Choices, Field, Form, Input, Select, Submit, Unread } from "../ui/form";
import { useAction, useRead } from "../ui/requests";
import { Secret } from "../ui/secret";

interface Webhook {
  id: string;
  url: string;
  types: string[];
  format: string;
  waiting: number;
  failing: { since: string; error: string } | null;
  stopped: boolean;
}

const FORMATS: Choices<string> = [
  ["standard", "Signed JSON"],
  ["slack", "Slack"],
];

/** Each value is the types of its events, or their starts. */
const EVENTS: Choices<string> = [
  ["comment suggestion review", "Comments and reviews"],
  ["review", "Reviews"],
  ["", "Everything"],
];

function Row({ api, webhook, reload }: { api: Api; webhook: Webhook; reload: () => void }) {
  const { id, url, types, format, waiting, failing, stopped } = webhook;
  // The rest of an address is often its secret.
  const host = URL.parse(url)?.host ?? url;
  const facts = [
    new Map(FORMATS).get(format),
    new Map(EVENTS).get(types.join(" ")) ?? types.join(", "),
    waiting > 0 && `${count(waiting, "event")} waiting`,
  ];
  const remove = () =>
    ask({
      title: `Remove the webhook to ${host}?`,
      text: "Events that wait for it are not sent.",
      confirm: "Remove",
      doing: "Removing the webhook",
      action: async (_answer, attempt) => {
        await attempt.send(api, "DELETE", `webhooks/${id}`, {}, "The webhook was removed.");
        reload();
      },
    });
  return (
    <li>
      <div class="grow">
        <b>{host}</b>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {stopped && (
          <p class="failing">
            Stopped, because whoever made it is no longer an owner. Remove it, and add it again.
          </p>
        )}
        {failing && !stopped && (
          <p class="failing">
            Failing since {when(failing.since)}, and tried again by itself. {failing.error}
          </p>
        )}
      </div>
      <Button kind="quiet" aria-description={host} onClick={remove}>
        Remove
      </Button>
    </li>
  );
}

/** They are read again whenever `access` changes, since one stops with its maker's role. */
export function Webhooks({ api, access }: { api: Api; access: unknown }) {
  const { data, problem, busy, reload } = useRead(
    () => api.get<{ webhooks: Webhook[] }>("webhooks"),
    [access],
  );
  const [url, setUrl] = useState("");
  const [format, setFormat] = useState("standard");
  const [types, setTypes] = useState(EVENTS[0]?.[0] ?? "");
  const [made, setMade] = useState<{ id: string; secret: string }>();
  const adding = useAction();
  const work = async (attempt: Attempt) => {
    const body = { url: url.trim(), format, types: types ? types.split(" ") : undefined };
    const reply = await attempt.send<typeof made>(api, "POST", "webhooks", body, "It was added.");
    setMade(format === "slack" ? undefined : reply);
    setUrl("");
    reload();
  };
  return (
    <>
      <Unread problem={problem} />
      <ul class="items" aria-busy={busy}>
        {data?.webhooks.map((webhook) => (
          <Row key={webhook.id} api={api} webhook={webhook} reload={reload} />
        ))}
      </ul>
      <Form
        class="row fields"
        busy={adding.busy}
        onSubmit={() => adding.run({ doing: "Adding the webhook", work })}
      >
        <Field label="Address">
          <Input type="url" required placeholder="https://…" value={url} onValue={setUrl} />
        </Field>
        <Field label="Events">
          <Select label="Events" choices={EVENTS} value={types} onValue={setTypes} />
        </Field>
        <Field label="Format">
          <Select label="Format" choices={FORMATS} value={format} onValue={setFormat} />
        </Field>
        <Submit>Add</Submit>
      </Form>
      {made && (
        <Secret noun="secret" value={made.secret}>
          The receiver checks each event's signature with this secret.
        </Secret>
      )}
    </>
  );
}
