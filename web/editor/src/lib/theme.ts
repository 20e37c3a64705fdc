import { load, save } from "./storage";

type Theme = "light dark" | "light" | "dark";

/** Each is a value of `color-scheme`, which picks the side of every `light-dark()` colour. */
export const THEMES: [Theme, string][] = [
  ["light dark", "System theme"],
  ["light", "Light theme"],
  ["dark", "Dark theme"],
];

export const chosenTheme = (): Theme => load("theme") ?? "light dark";

export function chooseTheme(theme: Theme): void {
  save("theme", theme);
  applyTheme(theme);
}

export function applyTheme(theme = chosenTheme()): void {
  document.documentElement.style.colorScheme = theme;
}
