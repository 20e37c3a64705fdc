import { Notice } from "./notice";

/** Fetches a part of the page that few need, and then uses it. */
export function withPart<Part>(load: () => Promise<Part>, use: (part: Part) => void): void {
  const notice = new Notice();
  notice.waiting("Opening…");
  load().then(
    (part) => {
      notice.remove();
      use(part);
    },
    () => notice.lasting("That could not be fetched. Reload the page once the server answers."),
  );
}
