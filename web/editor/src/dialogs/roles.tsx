// Choosing the role of a link or a member.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Role } from "../lib/api";
import { ROLE_NAMES } from "../lib/roles";
import type { Attempt } from "../ui/action";
import { type Choices, Select } from "../ui/form";
import { useAction } from "../ui/requests";

interface RoleChangerProps {
  label: string;
  /** A new object with each reading of its list. */
  holder: { role: Role };
  choices?: Choices<Role>;
  store: (attempt: Attempt, role: Role) => Promise<unknown>;
  /** The list is to be read again. */
  reload: () => void;
}

export function RoleChanger({ label, holder, choices, store, reload }: RoleChangerProps) {
  const { action, busy, run } = useAction();
  const [role, setRole] = useState(holder.role);
  const roles = useRef({ wanted: role, stored: role }).current;
  useLayoutEffect(() => {
    roles.stored = holder.role;
    if (!action.running) setRole(holder.role);
  }, [holder]);
  const work = async (attempt: Attempt) => {
    // Arrow keys go on to another choice while the first is on its way.
    let sent: Role;
    do {
      sent = roles.wanted;
      await store(attempt, sent);
      roles.stored = sent;
    } while (sent !== roles.wanted);
  };
  const choose = async (wanted: Role) => {
    roles.wanted = wanted;
    setRole(wanted);
    if (action.running || (await run({ doing: "Changing the access", work }))) return;
    setRole(roles.stored);
    reload();
  };
  return (
    <Select
      label={`Access for ${label}`}
      choices={choices ?? ROLE_NAMES}
      value={role}
      onValue={choose}
      aria-busy={busy || undefined}
    />
  );
}

/** For a question that ends someone's access. */
export function KeepLinks({ label, chosen }: { label: string; chosen: (keep?: true) => void }) {
  return (
    <label class="row">
      <input
        type="checkbox"
        onChange={({ currentTarget }) => chosen(currentTarget.checked || undefined)}
      />
      {label}
    </label>
  );
}
