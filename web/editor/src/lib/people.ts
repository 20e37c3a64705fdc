import { characterStart } from "./characters";
import { hueOf, Palette } from "./palette";
import { load, save } from "./storage";

export const MAX_NAME_LENGTH = 60;

const palette = new Palette();

/** It follows from the name, unless another on this page has it. No peer ever supplies a style. */
export function lookOf(name: string): number {
  let hash = 0;
  for (const character of displayName(name)) {
    hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 9973;
  }
  return palette.lookOf(displayName(name), hash);
}

/** The class that sets `--hue`. */
export const hueClass = (name: string) => hueOf(lookOf(name));

export function displayName(by: string): string {
  const name = by.replace(/^(ai|human):/, "");
  const long = name.length > MAX_NAME_LENGTH;
  return (long ? name.slice(0, characterStart(name, MAX_NAME_LENGTH)) : name) || "Guest";
}

/** The name this person chose, or else a remembered stand-in that tells guests apart. */
export function ownName(): string {
  const name = load<string>("name") ?? `Guest ${Math.floor(Math.random() * 90) + 10}`;
  save("name", name);
  return name;
}

export function saveOwnName(name: string): void {
  save("name", name.trim() || undefined);
}
