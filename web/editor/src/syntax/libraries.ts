// Libraries that are fetched when a text first needs them. Until one comes, the source shows.
import { Signal } from "../lib/signal";

export const libraryLoaded = new Signal();

function whenNeeded<Library>(load: () => Promise<Library>): () => Library | undefined {
  let library: Library | undefined;
  let asked = false;
  return () => {
    if (!asked) {
      asked = true;
      const arrived = (loaded: Library) => {
        library = loaded;
        libraryLoaded.emit();
      };
      load().then(arrived, (error) => console.warn(error));
    }
    return library;
  };
}

export const emojiCodes = whenNeeded(async () => (await import("../markdown/emoji")).codes);
export const typesetter = whenNeeded(async () => (await import("temml")).default);
