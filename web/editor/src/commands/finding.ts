// What the editor knows of Find. Its code follows the first load at once, so that it works offline.
import { Compartment, type EditorState, type Extension } from "@codemirror/state";
import { type Command, type EditorView, ViewPlugin } from "@codemirror/view";
import { withPart } from "../ui/lazy";

let part: typeof import("./find") | undefined;
let asked: Promise<unknown> | undefined;
const place = new Compartment();

const fetched = () =>
  (asked ??= import("./find").then((loaded) => {
    part = loaded;
  }));

export const isFinding = (state: EditorState) => Boolean(part?.searchPanelOpen(state));

export function finding(undo: Command, redo: Command): Extension {
  if (part) return part.find(undo, redo);
  const installer = ViewPlugin.define((view) => {
    let current = true;
    const install = () =>
      current && view.dispatch({ effects: place.reconfigure(finding(undo, redo)) });
    fetched().then(install, console.warn);
    return {
      destroy() {
        current = false;
      },
    };
  });
  return place.of(installer);
}

export function openFind(view: EditorView): boolean {
  if (part) return part.openSearchPanel(view);
  // The next keys are meant for Find, and must not land in the text.
  view.contentDOM.blur();
  withPart(fetched, () => openFind(view));
  return true;
}
