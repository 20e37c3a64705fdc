// Saving a space's file, or all of it. No file is ever opened as a page.
import { messageOf } from "../lib/api";
import { download, downloadAs } from "../lib/transfer";
import { Action, type Task } from "../ui/action";
import { Notice } from "../ui/notice";
import { fileRoute } from "./api";
import { nameOf } from "./paths";
import type { Space } from "./space";

const actions = new Map<string, Action>();

function once(key: string, task: Task): void {
  const action = actions.get(key) ?? new Action((error) => new Notice().lasting(messageOf(error)));
  actions.set(key, action);
  void action.run(task);
}

export function downloadFile({ api }: Space, path: string): void {
  once(path, {
    doing: `Downloading ${nameOf(path)}`,
    work: async ({ signal }) => downloadAs(await api.file(fileRoute(path), signal), nameOf(path)),
  });
}

export function exportSpace(space: Space): void {
  once("", {
    doing: "Exporting the space",
    work: async ({ signal }) => {
      await space.everythingSent(signal);
      download(await space.api.file("export", signal), space.name, "zip");
    },
  });
}
