// The words of `[a]` and `[a][]` are also their label, which is written out when the words change.
import { ensureSyntaxTree, syntaxTree } from "@codemirror/language";
import { EditorState, type Extension, Prec, type Transaction } from "@codemirror/state";
import { labelKey, labelsIn } from "../markdown/labels";
import { draftsAt } from "../text/draft";
import { type Edit, editsOf, isLocalEdit, nodeAt, suggests } from "./plans";

const PARSE_MS = 200;

function linksOf(state: EditorState): Map<string, string> {
  const tree = ensureSyntaxTree(state, state.doc.length, PARSE_MS) ?? syntaxTree(state);
  return labelsIn(tree, (from, to) => state.sliceDoc(from, to)).links;
}

/** The brackets with no label after them whose words an edit changes, if they stay as they are. */
function bracketsAround(state: EditorState, edit: Edit, edits: Edit[]) {
  const link = nodeAt(state, edit.from, -1, /^(Link|Image)$/);
  const [open, close] = link?.getChildren("LinkMark") ?? [];
  if (!link || !open || !close || edit.from < open.to || edit.to > close.from) return undefined;
  const tail = { from: close.to, to: link.to };
  if (!/^(\[\])?$/.test(state.sliceDoc(tail.from, tail.to)) || /^[[\]]$/.test(edit.insert))
    return undefined;
  const reshaped = edits.some(
    ({ from, to, insert }) =>
      (from < open.to && to > open.from) ||
      (to > close.from && from < link.to + Number(insert.startsWith("("))),
  );
  // A suggestion that has struck the bracket has the label among its new words.
  const struck = draftsAt(state, close).some(({ from, mid }) => from < close.to && close.to <= mid);
  return reshaped || struck ? undefined : { from: open.to, to: close.from, tail };
}

function withLabels(tr: Transaction) {
  const state = tr.startState;
  const edits = editsOf(tr.changes);
  const found = edits.flatMap((edit) => bracketsAround(state, edit, edits) ?? []);
  if (found.length === 0) return tr;
  // Replace all may reword the definition too.
  const links = linksOf(edits.length > 1 ? tr.state : state);
  const changes = [...new Map(found.map((one) => [one.from, one])).values()].flatMap(
    ({ from, to, tail }) => {
      const label = state.sliceDoc(from, to);
      const words = tr.newDoc.sliceString(tr.changes.mapPos(from, -1), tr.changes.mapPos(to, 1));
      // Once struck words are between the brackets, the next key could not tell the label.
      const holds = links.has(labelKey(words)) && !state.facet(suggests);
      return links.has(labelKey(label)) && !holds ? { ...tail, insert: `[${label}]` } : [];
    },
  );
  return changes.length > 0 ? [tr, { changes }] : tr;
}

/** It runs after the rules that narrow an edit, and before the edit becomes a suggestion. */
const keeping = (applies: (tr: Transaction) => boolean): Extension =>
  Prec.high(
    EditorState.transactionFilter.of((tr) =>
      isLocalEdit(tr) && applies(tr) ? withLabels(tr) : tr,
    ),
  );

export const labelsOnFormatting = keeping((tr) => tr.isUserEvent("input.format"));

/** For the live preview only, as in the source a label may be what is being retyped. */
export const labelGuard = keeping((tr) => !tr.isUserEvent("input.format"));
