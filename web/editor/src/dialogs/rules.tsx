// Deny rules: what agents may not touch. Rules made through the API are shown and kept as they are.

import { useState } from "preact/hooks";
import type { Api } from "../lib/api";
import { clip, count } from "../lib/format";
import { randomId } from "../lib/storage";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask } from "../ui/dialog";
import { ActionButton, type Choices, Field, Form, Input, Select, Submit, Unread } from "../ui/form";
import { useAction, useRead } from "../ui/requests";

export interface Rule {
  id: string;
  ops?: string[] | null;
  section?: string | null;
  contains?: string | null;
  links?: string[] | null;
}

interface Policy {
  rules: Rule[];
  /** The ids of the rules whose section no heading has. */
  unmatched: string[];
  headings: string[];
}

const DIRECT_EDITS = ["edit.apply", "rewrite.apply", "suggestion.accept"];

const SCOPES: Choices<string> = [
  ["all", "Everything"],
  ["direct", "Direct edits"],
];

/** Its id lasts until the rule is known to be stored, so a retry finds it and adds no second. */
const blankForm = () => ({
  id: `rule-${randomId().slice(0, 6)}`,
  scope: "all",
  section: "",
  contains: "",
});

function describe({ ops, section, contains, links }: Rule): string {
  const direct = ops?.join() === DIRECT_EDITS.join();
  return [
    direct ? "No direct edits" : ops ? `No ${ops.join(", ")}` : "No edits, suggestions or comments",
    section && `in the section “${section}”`,
    contains && `in blocks containing “${contains}”`,
    !section && !contains && "anywhere",
    links && `(for ${count(links.length, "link")})`,
  ]
    .filter(Boolean)
    .join(" ");
}

const without = (id: string) => (rules: Rule[]) => rules.filter((rule) => rule.id !== id);

/** Picking a heading does not store it at once, since arrow keys pick each one on their way. */
function Unmatched({ headings, move }: { headings: string[]; move: (section: string) => void }) {
  const [section, setSection] = useState("");
  const choices: Choices<string> = [
    ["", "Choose a heading"],
    ...headings.map((title): [string, string] => [title, clip(title, 60)]),
  ];
  return (
    <div class="rule-unmatched">
      <p>No heading has this title, so the rule protects nothing.</p>
      {headings.length > 0 && (
        <div class="row">
          <Select label="Its new heading" choices={choices} value={section} onValue={setSection} />
          <Button disabled={!section} onClick={() => move(section)}>
            Move rule
          </Button>
        </div>
      )}
    </div>
  );
}

interface RuleEditorProps {
  read: () => Promise<Policy>;
  store: (attempt: Attempt, rules: Rule[], done: string) => Promise<Pick<Policy, "unmatched">>;
  /** What a rule with no section and no text does. */
  everything: string;
}

export function Rules({ api }: { api: Api }) {
  return (
    <RuleEditor
      read={() => api.get<Policy>("policy")}
      store={(attempt, rules, done) => attempt.send(api, "PUT", "policy", { rules }, done)}
      everything="keeps agents from editing, suggesting and commenting anywhere in the document"
    />
  );
}

export function RuleEditor({ read, store: storeRules, everything }: RuleEditorProps) {
  const stored = useRead(read);
  const { rules = [], unmatched = [], headings = [] } = stored.data ?? {};
  const [form, setForm] = useState(blankForm);
  const fill = (field: keyof typeof form) => (value: string) =>
    setForm((last) => ({ ...last, [field]: value }));
  // One change at a time: each starts from the rules that the one before has stored.
  const changing = useAction();

  /** Starts from the stored rules, so that one added elsewhere meanwhile is not dropped. */
  const change = async (attempt: Attempt, edit: (rules: Rule[]) => Rule[], done: string) => {
    const policy = await read();
    const rules = edit(policy.rules);
    const { unmatched } = await storeRules(attempt, rules, done);
    stored.set({ ...policy, rules, unmatched });
  };

  const move = (id: string, section: string) => {
    const moved = (rules: Rule[]) =>
      rules.map((rule) => (rule.id === id ? { ...rule, section } : rule));
    const work = (attempt: Attempt) => change(attempt, moved, "The rule was moved.");
    void changing.run({ doing: "Moving the rule", work });
  };

  const add = () => {
    const rule = {
      id: form.id,
      ops: form.scope === "direct" ? DIRECT_EDITS : undefined,
      section: form.section.trim() || undefined,
      contains: form.contains.trim() || undefined,
    };
    const work = async (attempt: Attempt) => {
      await change(attempt, (rules) => [...without(rule.id)(rules), rule], "The rule was added.");
      setForm(blankForm());
    };
    const store = () => void changing.run({ doing: "Adding the rule", work });
    // An empty form is what a stray Enter sends.
    if (rule.ops || rule.section || rule.contains) return store();
    ask({
      title: "Deny agents everything?",
      text: `With no section and no text, this rule ${everything}.`,
      confirm: "Deny everything",
      action: store,
    });
  };

  return (
    <>
      <Unread problem={stored.problem} />
      <ul class="items" aria-busy={stored.busy}>
        {rules.map((rule) => (
          <li key={rule.id}>
            <div class="grow">
              {describe(rule)}
              {unmatched.includes(rule.id) && (
                <Unmatched headings={headings} move={(section) => move(rule.id, section)} />
              )}
            </div>
            <ActionButton
              kind="quiet"
              shared={changing}
              doing="Removing the rule"
              work={(attempt) => change(attempt, without(rule.id), "The rule was removed.")}
            >
              Remove
            </ActionButton>
          </li>
        ))}
      </ul>
      <Form class="row fields" busy={changing.busy} onSubmit={add}>
        <Field label="Deny">
          <Select label="Deny" choices={SCOPES} value={form.scope} onValue={fill("scope")} />
        </Field>
        <Field label="In the section">
          <Input
            placeholder="Any heading"
            list="rule-headings"
            value={form.section}
            onValue={fill("section")}
          />
        </Field>
        <Field label="In blocks containing">
          <Input placeholder="Any text" value={form.contains} onValue={fill("contains")} />
        </Field>
        <Submit>Add rule</Submit>
      </Form>
      <datalist id="rule-headings">
        {headings.map((title) => (
          <option key={title} value={title} />
        ))}
      </datalist>
    </>
  );
}
