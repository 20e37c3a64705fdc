// What the pages call each role.
import type { Role } from "./api";

export const ROLE_NAMES: [Role, string][] = [
  ["editor", "Can edit"],
  ["commenter", "Can suggest"],
  ["viewer", "Can view"],
];

export const MEMBER_ROLES: [Role, string][] = [["owner", "Owner"], ...ROLE_NAMES];

export const roleName = (role: Role) => new Map(MEMBER_ROLES).get(role);
