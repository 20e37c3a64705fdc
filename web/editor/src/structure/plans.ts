// What the rules and commands for tables, lists and formatting share.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import {
  Annotation,
  type ChangeSet,
  type ChangeSpec,
  type EditorState,
  Facet,
  type Line,
  StateEffect,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import type { Range } from "../text/anchors";
import { unshared } from "../text/draft";
import { toast } from "../ui/toast";

/** What a command would do in a state. Undefined leaves the key to the next command. */
export type Plan = (state: EditorState) => TransactionSpec | undefined;

/** Marks an edit that changes a table's shape on purpose, and leaves it whole. */
export const reshapes = Annotation.define<true>();

/** Whether edits become suggestions. */
export const suggests = Facet.define<true, boolean>({ combine: (values) => values.length > 0 });

/** Whether the line break before a line is hidden, so that the line flows on from the one above. */
export const flowsOn = Facet.define<(state: EditorState, line: Line) => boolean>();

/** Goes with the preview, which shows no addresses, tags or codes. It tells which codes are emoji. */
export const markupHidden = Facet.define<(code: string) => boolean>();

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

export interface Edit extends Range {
  insert: string;
}

export function editsOf(changes: ChangeSet): Edit[] {
  const edits: Edit[] = [];
  changes.iterChanges((from, to, _fromB, _toB, text) => {
    edits.push({ from, to, insert: text.toString() });
  });
  return edits;
}

/** An edit made on this page that no rule has vouched for. */
export const isLocalEdit = (tr: Transaction) =>
  tr.docChanged && !tr.annotation(unshared) && !tr.annotation(reshapes);

/** Whether a finished transaction is this person's doing. A suggested edit is unshared by then. */
export const isOwn = (tr: Transaction) =>
  !tr.annotation(unshared) || tr.annotation(Transaction.userEvent) !== undefined;

/** Other changes in place of a transaction's own, as the same kind of event. */
export const instead = (tr: Transaction, spec: TransactionSpec): TransactionSpec => ({
  userEvent: tr.annotation(Transaction.userEvent),
  scrollIntoView: tr.scrollIntoView,
  ...spec,
});

const PARSE_MS = 200;

/** The innermost node of a kind on one side of a position, even if the parser was lagging. */
export function nodeAt(state: EditorState, position: number, side: -1 | 1, name: RegExp) {
  const had = syntaxTree(state);
  const parsed = ensureSyntaxTree(state, position, PARSE_MS);
  // While the grammar of some code is loading, it parses anew and stops at the position.
  const tree = parsed && parsed.length >= had.length ? parsed : had;
  return closest(tree.resolve(position, side), name);
}

export function closest(start: SyntaxNode | null, name: RegExp): SyntaxNode | undefined {
  for (let node = start; node; node = node.parent) if (name.test(node.name)) return node;
  return undefined;
}

export const clamp = (position: number, { from, to }: Range) =>
  Math.max(from, Math.min(position, to));

export const covers = (outer: Range, { from, to }: Range) => outer.from <= from && to <= outer.to;

export const overlap = (a: Range, b: Range) => a.from < b.to && b.from < a.to;
