// Takes the references to a cancelled upload out of the text, and out of the person's suggestions.
import type { EditorView } from "@codemirror/view";
import { closeDrafts } from "../review/opening";
import type { MarkStore } from "../review/store";
import { FOR_GOOD } from "../text/binding";

export function removeReferences(view: EditorView, store: MarkStore, path: string): void {
  // An upload's path has only letters, digits, `-`, `/` and a dot.
  const address = path.replaceAll(".", "\\.");
  const reference = new RegExp(String.raw`!?\[(?:\\.|[^[\]\\\n])*\]\(${address}\)`, "g");
  closeDrafts(view);
  for (const mark of [...store.marks.values()]) {
    const { id, kind, source, anchor, content = "" } = mark;
    if (kind === "comment" || kind === "change") continue;
    if (!anchor || !store.isOwn(mark) || !content.includes(path)) continue;
    const rest = content.replace(reference, "");
    store.suggest(id, rest.trim() ? { kind, source, anchor, content: rest } : null);
  }
  const changes = [...view.state.doc.toString().matchAll(reference)].map(({ index, 0: found }) => ({
    from: index,
    to: index + found.length,
  }));
  // Undo could bring back the references, but not their file.
  if (changes.length > 0 && !view.state.readOnly) view.dispatch({ changes, userEvent: FOR_GOOD });
}
