// Deny rules: what agents may not touch. Rules made through the API are shown and kept as they are.

import type { Api } from "../lib/api";
import { button, field, fill, form, h, select, submitButton } from "../lib/dom";
import { count } from "../lib/format";
import { randomId } from "../lib/storage";
import type { Attempt } from "../ui/action";
import { ask, type Dialog } from "../ui/dialog";

interface Rule {
  id: string;
  ops?: string[] | null;
  section?: string | null;
  contains?: string | null;
  links?: string[] | null;
}

const DIRECT_EDITS = ["edit.apply", "rewrite.apply", "suggestion.accept"];

const newRuleId = () => `rule-${randomId().slice(0, 6)}`;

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

export function rulesSection(api: Api, dialog: Dialog): HTMLElement[] {
  const list = h("ul", { class: "items" });
  const read = async () => (await api.get<{ rules: Rule[] }>("policy")).rules;

  // One change at a time: each starts from the rules that the one before has stored.
  const run = dialog.action();

  const draw = (rules: Rule[]) => {
    const row = (rule: Rule) => {
      const work = (attempt: Attempt) => change(attempt, rule.id, [], "The rule was removed.");
      const remove = () => run({ doing: "Removing the rule", control, work });
      const control: HTMLElement = button("Remove", remove, "quiet");
      return h("li", {}, h("span", { class: "grow" }, describe(rule)), control);
    };
    fill(list, ...rules.map(row));
  };

  /** Starts from the stored rules, so that one added elsewhere meanwhile is not dropped. */
  const change = async (attempt: Attempt, id: string, added: Rule[], done: string) => {
    const rules = [...(await read()).filter((rule) => rule.id !== id), ...added];
    await attempt.send(api, "PUT", "policy", { rules }, done);
    draw(rules);
  };

  const what = select(
    "Deny",
    [
      ["all", "Everything"],
      ["direct", "Direct edits"],
    ],
    "all",
  );
  const section = h("input", { dir: "auto", placeholder: "Any heading" });
  const contains = h("input", { dir: "auto", placeholder: "Any text" });
  // It lasts until the rule is known to be stored, so a retry finds the rule and adds no second.
  let id = newRuleId();
  const add = () => {
    const rule = {
      id,
      ops: what.value === "direct" ? DIRECT_EDITS : undefined,
      section: section.value.trim() || undefined,
      contains: contains.value.trim() || undefined,
    };
    const work = async (attempt: Attempt) => {
      await change(attempt, rule.id, [rule], "The rule was added.");
      id = newRuleId();
      adding.reset();
    };
    const store = () => void run({ doing: "Adding the rule", control: adding, work });
    // An empty form is what a stray Enter sends.
    if (rule.ops || rule.section || rule.contains) store();
    else
      ask({
        title: "Deny agents everything?",
        text: "With no section and no text, this rule keeps agents from editing, suggesting and commenting anywhere in the document.",
        confirm: "Deny everything",
        action: store,
      });
  };
  const fields = [
    field("Deny", what),
    field("In the section", section),
    field("In blocks containing", contains),
  ];
  const adding = form("row fields", add, ...fields, submitButton("Add rule"));
  void dialog.read(list, async () => draw(await read()));
  return [list, adding];
}
