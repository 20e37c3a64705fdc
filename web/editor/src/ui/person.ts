import type { AuthorKind } from "../lib/api";
import { characterEnd } from "../lib/characters";
import { h } from "../lib/dom";
import { displayName, hueClass } from "../lib/people";
import { icon } from "./icons";

export function avatar(name: string, kind: AuthorKind): HTMLElement {
  const shown = displayName(name).trim();
  const initial = shown.slice(0, characterEnd(shown, 0)).toUpperCase();
  return h(
    "span",
    {
      class: `avatar is-${kind} ${hueClass(name)}`,
      "aria-hidden": "true",
      "data-initial": kind === "human" && initial,
    },
    kind === "agent" && icon("agent"),
  );
}

/** A name, with a badge that comes from the credential and that no name can imitate. */
export function nameTag(name: string, kind: AuthorKind): HTMLElement {
  return h(
    "span",
    { class: "name-tag" },
    h("bdi", {}, displayName(name)),
    kind === "agent" && h("span", { class: "badge" }, "Agent"),
  );
}
