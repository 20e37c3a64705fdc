// A link to an attached file saves it. No file is ever opened as a page.
import { downloadAs } from "../lib/transfer";
import { Action } from "../ui/action";
import type { Files } from "./files";
import { nameIn } from "./naming";

export function downloadWhenOpened(files: Files, failed: (error: unknown) => void): void {
  const actions = new Map<string, Action>();
  files.opened.on((path) => {
    const action = actions.get(path) ?? new Action(failed);
    actions.set(path, action);
    void action.run({
      doing: `Downloading ${nameIn(path)}`,
      work: async ({ signal }) => downloadAs(await files.bytesOf(path, signal), nameIn(path)),
    });
  });
}
