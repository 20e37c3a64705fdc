import { Signal } from "./signal";
import { load, save } from "./storage";

type Theme = "light dark" | "light" | "dark";

/** Each is a value of `color-scheme`, which picks the side of every `light-dark()` colour. */
export const THEMES: [Theme, string][] = [
  ["light dark", "System theme"],
  ["light", "Light theme"],
  ["dark", "Dark theme"],
];

export const chosenTheme = (): Theme => load("theme") ?? "light dark";

const themeChosen = new Signal();
const darkSystem = () => matchMedia("(prefers-color-scheme: dark)");

/** For what a style sheet cannot colour, such as an image. */
export function isDark(): boolean {
  const { colorScheme } = document.documentElement.style;
  return colorScheme === "dark" || (colorScheme !== "light" && darkSystem().matches);
}

/** Returns the function that stops listening. */
export function onTheme(listener: () => void): () => void {
  const [system, stop] = [darkSystem(), themeChosen.on(listener)];
  system.addEventListener("change", listener);
  return () => {
    stop();
    system.removeEventListener("change", listener);
  };
}

export function chooseTheme(theme: Theme): void {
  save("theme", theme);
  applyTheme(theme);
  themeChosen.emit();
}

export function applyTheme(theme = chosenTheme()): void {
  document.documentElement.style.colorScheme = theme;
}
