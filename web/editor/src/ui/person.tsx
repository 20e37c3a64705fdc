import type { AuthorKind } from "../lib/api";
import { characterEnd } from "../lib/characters";
import { displayName, hueClass } from "../lib/people";
import { Icon } from "./icon";

export interface Person {
  name: string;
  kind: AuthorKind;
}

export function Avatar({ name, kind }: Person) {
  const shown = displayName(name).trim();
  const initial = kind === "human" ? shown.slice(0, characterEnd(shown, 0)).toUpperCase() : null;
  return (
    <span class={`avatar is-${kind} ${hueClass(name)}`} aria-hidden="true" data-initial={initial}>
      {kind === "agent" && <Icon name="agent" />}
    </span>
  );
}

/** A name, with a badge that comes from the credential and that no name can imitate. */
export function NameTag({ name, kind }: Person) {
  return (
    <span class="name-tag">
      <bdi>{displayName(name)}</bdi>
      {kind === "agent" && <span class="badge">Agent</span>}
    </span>
  );
}
