// Asking for a review, and finishing one.
import { useState } from "preact/hooks";
import type { Verdict } from "../net/feed";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { ask } from "../ui/dialog";
import { Field, Select } from "../ui/form";
import { toast } from "../ui/toast";

const ANNOUNCEMENTS = {
  request: {
    type: "review.request",
    title: "Ask for review",
    text: "Agents waiting on this document, and the people in it, are told that it is ready to read.",
    done: "Review requested.",
  },
  finish: {
    type: "review.finish",
    title: "Finish review",
    text: "Agents waiting on this document are told that you are done, so they can act on your comments.",
    done: "Review finished.",
  },
};

function VerdictField({ chosen }: { chosen: (verdict: Verdict | "") => void }) {
  const [verdict, setVerdict] = useState<Verdict | "">("");
  return (
    <Field label="Verdict">
      <Select<Verdict | "">
        label="Verdict"
        choices={[
          ["", "None"],
          ["approve", "Approve"],
          ["changes", "Ask for changes"],
        ]}
        value={verdict}
        onValue={(value) => {
          setVerdict(value);
          chosen(value);
        }}
      />
    </Field>
  );
}

export function askToSend(page: Page, what: keyof typeof ANNOUNCEMENTS): void {
  const { type, title, text, done } = ANNOUNCEMENTS[what];
  let verdict: Verdict | undefined;
  const chosen = (value: Verdict | "") => {
    verdict = value || undefined;
  };
  const action = async (note: string, attempt: Attempt) => {
    const body = { type, by: page.connection.name, text: note.trim() || undefined, verdict };
    await everythingSaved(page, attempt.signal);
    await attempt.send(page.api, "POST", "ops", body, done);
    if (!attempt.signal.aborted) toast(done);
  };
  ask({
    title,
    text,
    confirm: "Send",
    doing: "Sending",
    input: { label: "Note (optional)" },
    more: type === "review.finish" && <VerdictField chosen={chosen} />,
    action,
  });
}
