// What the rules and commands for tables, lists and formatting share.
import {
  Annotation,
  type ChangeSpec,
  type EditorState,
  Facet,
  StateEffect,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { toast } from "../ui/toast";

/** What a command would do in a state. Undefined leaves the key to the next command. */
export type Plan = (state: EditorState) => TransactionSpec | undefined;

/** Marks an edit that changes a table's shape on purpose, and leaves it whole. */
export const reshapes = Annotation.define<true>();

/** Whether edits become suggestions. */
export const suggests = Facet.define<true, boolean>({ combine: (values) => values.length > 0 });

export const refused = StateEffect.define<string>();

/** Changes nothing, and tells the person why. */
export const refusal = (reason: string): TransactionSpec => ({ effects: refused.of(reason) });

export const sayRefusals = EditorView.updateListener.of(({ transactions }) => {
  for (const { effects } of transactions) {
    for (const effect of effects) if (effect.is(refused)) toast(effect.value);
  }
});

/** The state after some changes, as they stand, to see how the parser reads them. */
export const trial = (state: EditorState, changes: ChangeSpec) =>
  state.update({ changes, filter: false }).state;

export function keepingCaret(state: EditorState, specs: ChangeSpec): TransactionSpec {
  const changes = state.changes(specs);
  return { changes, selection: state.selection.map(changes, 1) };
}
