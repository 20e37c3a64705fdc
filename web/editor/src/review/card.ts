// One mark's card. Its text box outlives redraws, so a reply that arrives never disturbs typing.
import type { EditorView } from "@codemirror/view";
import type { AuthorKind } from "../lib/api";
import { button, type Child, fill, form, h, setText, submitButton } from "../lib/dom";
import { clip, timeTag } from "../lib/format";
import { COMPOSING, changeOf, isSuggestion, type Mark } from "../lib/marks";
import { displayName } from "../lib/people";
import { type IconName, iconButton } from "../ui/icons";
import { avatar, nameTag } from "../ui/person";
import { copyButton } from "../ui/transfer";
import type { Actions, Verb } from "./actions";
import { type Condition, conditionOf, type Placed, setActive } from "./placement";

const VERBS: Record<Verb, [IconName, string]> = {
  accept: ["check", "Accept"],
  reject: ["close", "Reject"],
  withdraw: ["close", "Withdraw"],
  resolve: ["check", "Resolve"],
  unresolve: ["undo", "Reopen"],
};

const EXCERPT_LENGTH = 140;

function excerpt(tag: "del" | "ins" | "q", text: string): HTMLElement {
  const visible = text.trim() ? text.trim() : text.replace(/\n/g, "¶").replace(/\s/g, "␣");
  return h(tag, { dir: "auto" }, clip(visible, EXCERPT_LENGTH));
}

function summary(mark: Mark): Child {
  if (!isSuggestion(mark))
    return !mark.anchor && h("p", { class: "card-note" }, "On the whole document");
  const { removed, added } = changeOf(mark);
  const verb = h("b", {}, removed ? (added ? "Replace " : "Delete ") : "Add ");
  const parts = [
    removed && excerpt("del", removed),
    removed && added && " with ",
    added && excerpt("ins", added),
  ];
  return h("p", { class: "card-change" }, verb, ...parts);
}

function warning(mark: Mark, condition: Condition): Child {
  if (condition === "sound") return false;
  const [label, text] =
    condition === "orphaned"
      ? ["Orphaned", "The text it was on has been deleted"]
      : ["Outdated", "The text has changed since this was suggested"];
  const quote = isSuggestion(mark) ? ["."] : [": ", excerpt("q", mark.source)];
  return h("p", { class: "card-warning" }, h("b", {}, `${label}. `), text, ...quote);
}

function byline(by: string, kind: AuthorKind, at: string, unsent?: boolean, ...tools: Child[]) {
  const status = unsent ? h("span", { class: "card-unsent" }, "Not sent yet") : timeTag(at);
  return h(
    "div",
    { class: "card-head" },
    avatar(by, kind),
    h("div", { class: "card-who" }, nameTag(by, kind), at && status),
    ...tools,
  );
}

const body = (text?: string) => text && h("p", { class: "card-text", dir: "auto" }, text);

/** Why a card that is in use would otherwise be gone. */
export type Absence = "resolved" | "settled" | "loading";

const NOTICES = {
  resolved: "This comment has been resolved. You can still reply.",
  settled: "This suggestion has been settled, so it takes no reply. Your text stays here.",
  loading: "The document is loading. Your text stays here.",
  locked: "You cannot comment on this document now. Your text stays here.",
};

export class Card {
  readonly element: HTMLElement;
  /** The person pressed one of its buttons, and so expects the card to go. */
  settledHere = false;
  /** From when its box takes the focus until the focus leaves the card. */
  private typing = false;
  private notice = h("p", { class: "card-warning", "aria-live": "polite" });
  private copy = copyButton(() => this.box.value);
  private submit: HTMLButtonElement;
  private thread = h("div");
  private box: HTMLTextAreaElement;
  private form: HTMLFormElement;
  private tools = new Map<Verb, HTMLElement>();
  private drawn: unknown[] = [];

  constructor(
    private id: string,
    private view: EditorView,
    private actions: Actions,
    private released: () => void,
  ) {
    const composing = id === COMPOSING;
    const label = composing ? "Comment" : "Reply";
    const attributes = { rows: 1, dir: "auto", "aria-label": label, placeholder: `${label}…` };
    this.box = h("textarea", { ...attributes, onkeydown: (event) => this.onKey(event) });
    this.box.value = actions.store.jotted(id);
    this.box.addEventListener("input", () => actions.store.jot(id, this.box.value));
    this.box.addEventListener("focus", () => {
      this.typing = true;
      this.settledHere = false;
    });
    this.submit = submitButton(label);
    const buttons = [button("Cancel", () => this.cancel()), this.copy, this.submit];
    this.form = form(
      "card-form",
      () => this.post(),
      this.box,
      this.notice,
      h("div", { class: "row end" }, ...buttons),
    );
    const activate = (event: Event) => {
      // Moving the card between the press and the release of a button would lose the click.
      if ((event.target as Element).closest(".icon-button")) return;
      if (this.element.matches(".is-active")) return;
      // The focus can also arrive while the view is updating, when the card is redrawn.
      queueMicrotask(() => view.dispatch({ effects: setActive.of(id) }));
    };
    const onfocusout = ({ relatedTarget }: FocusEvent) => {
      // When the window loses the focus, the box keeps it, and typing goes on later.
      const stays = this.element.contains((relatedTarget ?? document.activeElement) as Node);
      if (stays || !this.typing) return;
      this.typing = false;
      this.released();
    };
    const className = composing ? "card is-composing" : "card";
    this.element = h(
      "article",
      { class: className, tabindex: 0, onfocusin: activate, onfocusout },
      this.thread,
      this.form,
    );
  }

  /** Someone is writing in it or has left text in it. Such a card stays, whatever its mark does. */
  get inUse(): boolean {
    return this.typing || this.box.value !== "";
  }

  focusText(): void {
    this.box.focus({ preventScroll: true });
  }

  draw(placed: Placed, chosen: boolean, absence?: Absence): void {
    const { mark } = placed;
    const condition = absence ? "sound" : conditionOf(this.view.state, placed);
    const gone = absence === "settled" || absence === "loading";
    const verbs = gone ? [] : this.actions.verbsFor(placed);
    const open = this.actions.canReply(this.id) && !gone;
    // On a narrow screen only an active card shows.
    const active = chosen || this.typing || absence !== undefined;
    this.element.classList.toggle("is-active", active);
    this.element.classList.toggle("is-resolved", Boolean(mark.resolved) || gone);
    this.form.hidden = !this.inUse && !(open && (active || this.id === COMPOSING));
    const notice = this.actions.canComment ? absence : "locked";
    setText(this.notice, notice ? NOTICES[notice] : "");
    this.notice.hidden = !notice;
    if (!open && document.activeElement === this.submit) this.focusText();
    this.submit.hidden = !open;
    this.copy.hidden = open;

    this.drawThread(mark, condition, verbs);
    const pending = this.actions.pending(mark);
    for (const [verb, tool] of this.tools) tool.ariaBusy = verb === pending ? "true" : null;
  }

  private drawThread(mark: Mark, condition: Condition, verbs: Verb[]): void {
    const drawing = [mark, condition, verbs.join()];
    if (drawing.every((part, i) => part === this.drawn[i])) return;
    this.drawn = drawing;
    const hadFocus = this.thread.contains(document.activeElement);
    const kind = isSuggestion(mark) ? "Suggestion" : "Comment";
    this.element.setAttribute("aria-label", `${kind} by ${displayName(mark.by)}`);
    this.tools = new Map(
      verbs.map((verb) => [verb, iconButton(...VERBS[verb], () => this.settle(verb, mark))]),
    );
    const at = this.id === COMPOSING ? "" : mark.createdAt;
    fill(
      this.thread,
      byline(mark.by, mark.authorKind, at, mark.unsent, ...this.tools.values()),
      mark.resolved && h("p", { class: "card-note" }, "Resolved"),
      summary(mark),
      body(mark.text),
      warning(mark, condition),
      ...(mark.replies ?? []).map(({ by, authorKind, at, unsent, text }) =>
        h("div", { class: "card-reply" }, byline(by, authorKind, at, unsent), body(text)),
      ),
    );
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  private settle(verb: Verb, mark: Mark): void {
    this.settledHere = true;
    this.typing = false;
    void this.actions.settle(verb, [mark]);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey && !event.altKey) {
      event.preventDefault();
      this.post();
    } else if (event.key === "Escape") {
      if (this.box.value) this.leave();
      else this.cancel();
    }
  }

  private post(): void {
    if (!this.box.value.trim() || this.submit.hidden) return;
    const thread = this.actions.store.post(this.id);
    this.box.value = "";
    this.view.dispatch({ effects: setActive.of(thread) });
    if (this.id === COMPOSING) this.leave();
    // The button that was pressed is hidden now.
    else this.focusText();
  }

  private cancel(): void {
    this.box.value = "";
    this.actions.store.discardJotting(this.id);
    this.view.dispatch({ effects: setActive.of(null) });
    this.leave();
  }

  /** Back to the text, with no selection left for the next key to replace. */
  leave(): void {
    this.view.dispatch({ selection: { anchor: this.view.state.selection.main.to } });
    this.view.focus();
  }
}
