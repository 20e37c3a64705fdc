// One mark's card: its thread, its buttons and the box for a reply.
import { Component, createRef } from "preact";
import { COMPOSING, isChange, type Mark } from "../lib/marks";
import type { Verb } from "../review/actions";
import type { Condition } from "../review/placement";
import { nameOf } from "../review/spoken";
import { announce } from "../ui/announce";
import { Button, CopyButton, IconButton, keepFocus } from "../ui/button";
import { Form, Submit } from "../ui/form";
import type { IconName } from "../ui/icon";
import { toast } from "../ui/toast";
import { Thread } from "./thread";
import type { Writing } from "./writing";

const VERBS: Record<Verb, { icon: IconName; label: string }> = {
  accept: { icon: "check", label: "Accept" },
  reject: { icon: "close", label: "Reject" },
  withdraw: { icon: "close", label: "Withdraw" },
  resolve: { icon: "check", label: "Resolve" },
  keep: { icon: "check", label: "Keep" },
  revert: { icon: "undo", label: "Revert" },
  unresolve: { icon: "undo", label: "Reopen" },
};

/** Why a card that is in use would otherwise be gone. */
export type Absence = "resolved" | "settled" | "deleted" | "loading";

const NOTICES = {
  resolved: "This comment has been resolved. You can still reply.",
  settled: "This suggestion has been settled. You can still reply.",
  deleted: "This comment has been deleted. Your text stays here.",
  loading: "The document is loading. Your text stays here.",
  locked: "You cannot comment on this document now. Your text stays here.",
};

const CHANGE_NOTICES = {
  ...NOTICES,
  settled: "This change is no longer open. If it was kept or reverted, you can still reply.",
};

const noticesFor = (mark: Mark) => (isChange(mark) ? CHANGE_NOTICES : NOTICES);

/** All that a card's looks depend on. */
export interface CardProps {
  writing: Writing;
  mark: Mark;
  /** All that is settled with the mark, itself included. */
  parts: Mark[];
  condition: Condition;
  verbs: Verb[];
  /** The decision that is on its way. */
  pending: string | undefined;
  active: boolean;
  /** Such as "3 of 40". Only the open card has one. */
  position: string;
  /** Its mark is resolved, or is there no more. */
  over: boolean;
  hasBox: boolean;
  canPost: boolean;
  canAttach: boolean;
  notice: Absence | "locked" | undefined;
}

/** Whether two cards differ in any of these props. */
export function differ(a: CardProps, b: CardProps, names = Object.keys(a) as (keyof CardProps)[]) {
  return names.some((name) => {
    if (name !== "verbs" && name !== "parts") return a[name] !== b[name];
    return a[name].length !== b[name].length || a[name].some((each, i) => each !== b[name][i]);
  });
}

/** A paste would do nothing, and a drop would fall through to the text. Words with them go in. */
function refuseFiles(event: Event, data: DataTransfer | null): void {
  if (!data?.files.length || (event.type === "paste" && data.getData("text/plain"))) return;
  event.preventDefault();
  toast("A comment holds only text. Images and files can go in the document.");
}

/** Only a sheet shows it. It is at the bottom, so it stays under the thumb from card to card. */
function SheetBar({ writing, position }: Pick<CardProps, "writing" | "position">) {
  const step = (icon: IconName, label: string, direction: 1 | -1) => (
    <IconButton
      icon={icon}
      label={label}
      data-repeats
      onMouseDown={keepFocus}
      onClick={() => writing.actions.step(direction)}
    />
  );
  return (
    <div class="sheet-bar">
      <Button onMouseDown={keepFocus} onClick={() => writing.close()}>
        Close
      </Button>
      <span class="position">{position}</span>
      {step("up", "Previous", -1)}
      {step("down", "Next", 1)}
    </div>
  );
}

/** A class, as it must move the focus before a drawing takes away the button that has it. */
export class Card extends Component<CardProps> {
  private submit = createRef<HTMLButtonElement>();

  override shouldComponentUpdate(next: CardProps): boolean {
    return differ(this.props, next);
  }

  override getSnapshotBeforeUpdate(last: CardProps): void {
    const { writing, canPost } = this.props;
    const focused = document.activeElement;
    if (!canPost && focused === this.submit.current) writing.focusText();
    // Enter on a button must not settle a wording that the person has not read.
    const onButton = writing.hasFocus && focused?.matches(".icon-button");
    if (onButton && differ(last, this.props, ["mark", "parts", "condition", "verbs"]))
      writing.card.current?.focus({ preventScroll: true });
  }

  override componentDidUpdate(last: CardProps): void {
    const { notice, writing } = this.props;
    if (notice && notice !== last.notice && writing.inUse) announce(noticesFor(last.mark)[notice]);
  }

  private post = () => this.props.canPost && this.props.writing.post();

  private onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey && !event.altKey) {
      event.preventDefault();
      this.post();
    }
  };

  private onEscape = ({ key, isComposing }: KeyboardEvent) => {
    const { writing } = this.props;
    if (key !== "Escape" || isComposing) return;
    if (writing.text) writing.leave();
    else writing.cancel();
  };

  private onFocusIn = ({ target }: FocusEvent) => {
    // Moving the card between the press and the release of a button would lose the click.
    if (!this.props.active && !(target as Element).closest(".icon-button, .card-attach"))
      this.props.writing.activate();
  };

  render() {
    const { writing, mark, condition, verbs, pending, active, over, hasBox, canPost, notice } =
      this.props;
    const { canAttach, parts, position } = this.props;
    const composing = writing.id === COMPOSING;
    const label = composing ? "Comment" : "Reply";
    const classes = [
      "card",
      composing && "is-composing",
      active && "is-active",
      over && "is-resolved",
    ];
    return (
      <article
        ref={writing.card}
        class={classes.filter(Boolean).join(" ")}
        tabIndex={0}
        aria-label={nameOf(mark)}
        onKeyDown={this.onEscape}
        onFocusIn={this.onFocusIn}
        onFocusOut={(event) => writing.focusMoves(event.relatedTarget)}
      >
        <Thread
          mark={mark}
          parts={parts}
          condition={condition}
          actions={active && !notice ? writing.actions : undefined}
        >
          {verbs.map((verb) => (
            // A new wording gets new buttons, so a press that began on the old one does nothing.
            <IconButton
              key={`${verb} ${parts.map(({ knownAt }) => knownAt)}`}
              {...VERBS[verb]}
              busy={verb === pending}
              // A double tap on the words opens the sheet, perhaps under its own second half.
              onClick={({ detail }) => detail < 2 && writing.settle(verb, mark)}
            />
          ))}
        </Thread>
        {canAttach && (
          <div class="card-attach">
            <Button
              // The words stay selected, and the card stays where it is until the click.
              onMouseDown={keepFocus}
              onClick={() => writing.attachToSelection(mark)}
            >
              Attach to selection
            </Button>
          </div>
        )}
        <Form class="card-form" hidden={!hasBox} onSubmit={this.post}>
          <textarea
            ref={writing.attach}
            rows={1}
            dir="auto"
            aria-label={label}
            placeholder={`${label}…`}
            onFocus={() => writing.begin()}
            onInput={() => writing.jot()}
            onKeyDown={this.onKeyDown}
            onPaste={(event) => refuseFiles(event, event.clipboardData)}
            onDrop={(event) => refuseFiles(event, event.dataTransfer)}
          />
          <p class="card-warning" hidden={!notice}>
            {notice && noticesFor(mark)[notice]}
          </p>
          <div class="row end">
            <Button onClick={() => writing.cancel()}>Cancel</Button>
            <CopyButton hidden={canPost} text={() => writing.text} />
            <Submit ref={this.submit} hidden={!canPost}>
              {label}
            </Submit>
          </div>
        </Form>
        {active && !composing && <SheetBar writing={writing} position={position} />}
      </article>
    );
  }
}
