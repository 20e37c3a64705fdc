// Libraries that are fetched when a text first needs them. Until one comes, the source shows.
import { Signal } from "../lib/signal";

export const libraryLoaded = new Signal();

/** Gives the library if it has come. `fetched` resolves once it has, or has failed to. */
export function whenNeeded<Library>(load: () => Promise<Library>) {
  let library: Library | undefined;
  let asked: Promise<void> | undefined;
  const arrived = (loaded: Library) => {
    library = loaded;
    libraryLoaded.emit();
  };
  const fetched = () => (asked ??= load().then(arrived, (error) => console.warn(error)));
  const get = () => {
    void fetched();
    return library;
  };
  return Object.assign(get, { fetched, isHere: () => library !== undefined });
}

export const emojiCodes = whenNeeded(async () => (await import("../markdown/emoji")).codes);
export const typesetter = whenNeeded(() => import("./temml"));
