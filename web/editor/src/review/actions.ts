// What a reviewer does: move between marks, comment, settle.
import { EditorView } from "@codemirror/view";
import { type Api, atLeast } from "../lib/api";
import { Signal } from "../lib/signal";
import { randomId } from "../lib/storage";
import type { Connection } from "../sync/connection";
import { anchorAt } from "../text/anchors";
import { sharedText } from "../text/draft";
import { COMPOSING, isSuggestion, LOCAL, type Mark } from "./marks";
import { activePlaced, conditionOf, type Placed, placedMarks, setActive } from "./placement";
import type { MarkStore } from "./store";
import { endDraft } from "./suggesting";

export type Verb = "accept" | "reject" | "withdraw" | "resolve" | "unresolve";

const MAX_BATCH = 500;

export class Actions {
  readonly failed = new Signal<unknown>();
  /** The id of a mark whose text box should take the focus. */
  readonly wantsText = new Signal<string>();
  private busy = new Set<string>();

  constructor(
    private view: EditorView,
    private api: Api,
    private connection: Connection,
    readonly store: MarkStore,
  ) {}

  get canComment(): boolean {
    return atLeast(this.connection.role, "commenter");
  }

  get canEdit(): boolean {
    return atLeast(this.connection.role, "editor");
  }

  /** What this person may do to the mark now. The first verb agrees with it; the last does not. */
  verbsFor(placed: Placed): Verb[] {
    const { mark } = placed;
    if (!this.canComment || mark.id === COMPOSING) return [];
    if (!isSuggestion(mark)) {
      return mark.id.startsWith(LOCAL) ? [] : [mark.resolved ? "unresolve" : "resolve"];
    }
    if (mark.unsent || !this.canEdit) return this.store.isOwn(mark) ? ["withdraw"] : [];
    return conditionOf(this.view.state, placed) === "sound" ? ["accept", "reject"] : ["reject"];
  }

  show({ mark, from }: Placed): void {
    this.view.dispatch({
      selection: { anchor: from },
      effects: [setActive.of(mark.id), EditorView.scrollIntoView(from, { yMargin: 160 })],
    });
  }

  step(direction: 1 | -1): void {
    const { state } = this.view;
    const placed = state.field(placedMarks);
    const active = activePlaced(state);
    const { head } = state.selection.main;
    let index: number;
    if (active) index = placed.indexOf(active) + direction;
    else if (direction > 0)
      index = Math.max(
        0,
        placed.findIndex(({ from }) => from >= head),
      );
    else index = placed.findLastIndex(({ from }) => from < head);
    const next = placed.at(index % placed.length);
    if (next) this.show(next);
  }

  /** On the selection, or else the word at the caret, or else the whole document. */
  comment(wholeDocument = false): void {
    if (!this.canComment) return;
    const { state } = this.view;
    const { main } = state.selection;
    const range = wholeDocument ? null : main.empty ? state.wordAt(main.head) : main;
    const source = range ? sharedText(state, range.from, range.to) : "";
    this.store.compose(source, range && source ? anchorAt(state, range) : null);
    const scroll = EditorView.scrollIntoView(range && source ? range.from : 0, { yMargin: 160 });
    this.view.dispatch({ effects: [setActive.of(COMPOSING), scroll] });
    this.wantsText.emit(COMPOSING);
  }

  /** Settles the open card from the keyboard, and moves on to the next. */
  async settleActive(verbs: Verb[]): Promise<void> {
    const active = activePlaced(this.view.state);
    const verb = active && this.verbsFor(active).find((allowed) => verbs.includes(allowed));
    if (!active || !verb) return;
    this.step(1);
    await this.settle(verb, [active.mark]);
  }

  /** Suggestions that can be accepted together: not outdated, and not on each other's words. */
  acceptable(suggestions: Placed[]): Placed[] {
    let end = 0;
    return suggestions.filter((placed) => {
      if (placed.from < end || !this.verbsFor(placed).includes("accept")) return false;
      end = placed.to;
      return true;
    });
  }

  async settle(verb: Verb, marks: Mark[]): Promise<void> {
    endDraft(this.view);
    if (verb === "withdraw") {
      for (const { id } of marks) this.store.suggest(id, null);
      return;
    }
    // A double click must not send the same decision twice.
    const ids = marks.map(({ id }) => id).filter((id) => !this.busy.has(id));
    const type = `${verb.endsWith("resolve") ? "comment" : "suggestion"}.${verb}`;
    for (const id of ids) this.busy.add(id);
    try {
      for (let start = 0; start < ids.length; start += MAX_BATCH) {
        const operations = ids.slice(start, start + MAX_BATCH).map((markId) => ({ type, markId }));
        await this.send({ operations });
      }
    } catch (error) {
      this.failed.emit(error);
    }
    for (const id of ids) this.busy.delete(id);
  }

  send(body: object): Promise<unknown> {
    return this.api.send("POST", "ops", { by: this.connection.name, ...body }, randomId());
  }
}
