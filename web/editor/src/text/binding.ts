// Keeps the view and the shared text in step, around the draft, and undoes only local edits.
import {
  type ChangeSet,
  type ChangeSpec,
  EditorSelection,
  type EditorState,
  type Extension,
  Facet,
  Transaction,
} from "@codemirror/state";
import { type Command, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type * as Y from "yjs";
import { toast } from "../ui/toast";
import { sharedType } from "./anchors";
import { composition, shelterComposition } from "./composition";
import { sharedDeletion, toView, unshared } from "./draft";
import { historyOf, undoWithGuests } from "./guests";
import { loneReturns, returnsAfter } from "./returns";
import { beforeRemoteChange, steady } from "./steady";

/** Says why the changes of an undo or a redo must not stand, if they must not. */
export const undoVeto =
  Facet.define<(state: EditorState, changes: ChangeSet) => string | undefined>();

/** The event of edits that Undo passes over. As an event, it outlasts the filters that mend them. */
export const FOR_GOOD = "input.scattered.final";

export class Binding {
  private veto: string | undefined;
  readonly history: Y.UndoManager;
  private text: Y.Text;

  constructor(private view: EditorView) {
    this.text = view.state.facet(sharedType);
    this.history = historyOf(this.text, this);
    for (const event of ["stack-item-added", "stack-item-updated"] as const)
      this.history.on(event, ({ stackItem }) => stackItem.meta.set("at", performance.now()));
    this.text.observe(this.receive);
  }

  update({ transactions }: ViewUpdate): void {
    for (const tr of transactions) {
      if (tr.isUserEvent("select")) this.history.stopCapturing();
      if (!tr.docChanged || tr.annotation(unshared)) continue;
      // A command, a paste or a drop is an undo step of its own; typing is grouped by pauses.
      // A move comes as a cut and a paste in one update, which are one step.
      const typed = tr.isUserEvent("input.type") || tr.isUserEvent("delete");
      if (!typed && tr === transactions[0]) this.history.stopCapturing();
      if (tr.isUserEvent(FOR_GOOD)) this.history.removeTrackedOrigin(this);
      this.text.doc?.transact(() => {
        tr.changes.iterChanges((fromA, toA, fromB, _toB, inserted) => {
          this.text.delete(fromB, toA - fromA);
          this.text.insert(fromB, inserted.toString());
        });
      }, this);
      this.history.addTrackedOrigin(this);
    }
  }

  /** Yjs cannot say what a step would change, so a vetoed one is made, taken back and forgotten. */
  travel(direction: "undo" | "redo"): void {
    const { history } = this;
    this.veto = undefined;
    if (direction === "undo") undoWithGuests(history, this.text);
    else history.redo();
    const { veto } = this;
    if (!veto) return;
    history[direction === "undo" ? "redo" : "undo"]();
    history[`${direction}Stack`].pop();
    toast(veto);
  }

  destroy(): void {
    this.text.unobserve(this.receive);
    this.history.destroy();
  }

  private receive = (event: Y.YTextEvent, { origin }: Y.Transaction): void => {
    if (origin === this) return;
    beforeRemoteChange(this.view);
    shelterComposition(this.view);
    const { state } = this.view;
    const specs: ChangeSpec[] = [];
    let index = 0;
    for (const { retain = 0, delete: deleted = 0, insert } of event.delta) {
      if (typeof insert === "string") specs.push({ from: toView(state, index, 1), insert });
      if (deleted) specs.push(sharedDeletion(state, index, index + deleted));
      index += retain + deleted;
    }
    const changes = state.changes(specs);
    const undone = origin === this.history;
    if (undone)
      this.veto = state
        .facet(undoVeto)
        .map((veto) => veto(state, changes))
        .find(Boolean);
    let end = 0;
    changes.iterChangedRanges((_fromA, _toA, _fromB, toB) => {
      end = toB;
    });
    const spec = {
      changes,
      selection: undone ? EditorSelection.cursor(end) : undefined,
      scrollIntoView: undone,
      annotations: [unshared.of(true), Transaction.remote.of(!undone)],
      filter: false,
    };
    this.view.dispatch(spec, returnsAfter(state, changes));
  };
}

const plugin = ViewPlugin.fromClass(Binding);

export function binding(text: Y.Text): Extension {
  return [sharedType.of(text), loneReturns(text.toString()), plugin, composition, steady];
}

function travel(direction: "undo" | "redo"): Command {
  return (view) => {
    if (!view.state.readOnly) view.plugin(plugin)?.travel(direction);
    return true;
  };
}

export const editHistory = (view: EditorView) => view.plugin(plugin)?.history;

export function forgetEdits(view: EditorView): void {
  view.plugin(plugin)?.history.clear();
}

/** When the edit that is next to be undone or redone was last made or undone. */
export function editTime(view: EditorView, direction: "undo" | "redo"): number {
  return view.plugin(plugin)?.history[`${direction}Stack`].at(-1)?.meta.get("at") ?? 0;
}

export const undoEdit = travel("undo");
export const redoEdit = travel("redo");
