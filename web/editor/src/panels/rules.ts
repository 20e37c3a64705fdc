// Deny rules: what agents may not touch. Rules made through the API are shown and kept as they are.
import type { Api } from "../lib/api";
import type { Dialog } from "../lib/dialog";
import { button, field, fill, form, h, select, submitButton } from "../lib/dom";
import { count } from "../lib/format";
import { randomId } from "../lib/storage";

interface Rule {
  id: string;
  ops?: string[] | null;
  section?: string | null;
  contains?: string | null;
  links?: string[] | null;
}

const DIRECT_EDITS = ["edit.apply", "rewrite.apply", "suggestion.accept"];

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

  const draw = (rules: Rule[]) => {
    const row = (rule: Rule) => {
      const remove = () => change((current) => current.filter(({ id }) => id !== rule.id));
      return h(
        "li",
        {},
        h("span", { class: "grow" }, describe(rule)),
        button("Remove", remove, "quiet"),
      );
    };
    fill(list, ...rules.map(row));
  };

  /** Starts from the stored rules, so that one added elsewhere meanwhile is not dropped. */
  const change = (edit: (rules: Rule[]) => Rule[]) =>
    dialog.attempt(async () => {
      const rules = edit(await read());
      await api.send("PUT", "policy", { rules });
      draw(rules);
      adding.reset();
    });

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
  const add = () => {
    const rule = {
      id: `rule-${randomId().slice(0, 6)}`,
      ops: what.value === "direct" ? DIRECT_EDITS : undefined,
      section: section.value.trim() || undefined,
      contains: contains.value.trim() || undefined,
    };
    return change((rules) => [...rules, rule]);
  };
  const fields = [
    field("Deny", what),
    field("In the section", section),
    field("In blocks containing", contains),
  ];
  const adding = form("row fields", add, ...fields, submitButton("Add rule"));
  void dialog.attempt(async () => draw(await read()));
  return [list, adding];
}
