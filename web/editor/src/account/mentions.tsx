// Completes `@handle` in comments, replies and the notes of reviews, from the members.
import { render } from "preact";
import type { Api } from "../lib/api";
import type { Account } from "../lib/server";
import { announce } from "../ui/announce";
import { keepFocus } from "../ui/button";
import { Avatar, NameTag } from "../ui/person";
import { matching, mentionAt } from "./handles";

const BOXES = ".card textarea, .record textarea, .mending textarea, input[data-mentions]";
const ID = "mentions";
/** The members are read again for a mention that begins this much later. */
const FRESH_MS = 10_000;

type Box = HTMLTextAreaElement | HTMLInputElement;

const caretIn = (box: Box) => box.selectionEnd ?? box.value.length;

export function completeMentions(api: Api): void {
  const list = Object.assign(document.createElement("div"), { id: ID, className: ID });
  Object.assign(list, { popover: "manual", role: "listbox", ariaLabel: "Members to mention" });
  let members: Account[] = [];
  let readAt = 0;
  let open: { box: Box; from: number; found: Account[]; at: number } | undefined;

  const close = () => {
    for (const name of ["aria-controls", "aria-activedescendant"]) open?.box.removeAttribute(name);
    open = undefined;
    list.remove();
  };

  const choose = ({ handle }: Account) => {
    if (!open) return;
    const { box, from } = open;
    const rest = /^[\w.-]*\s?/.exec(box.value.slice(caretIn(box)))?.[0].replace("\n", "") ?? "";
    box.setSelectionRange(from, caretIn(box) + rest.length);
    // Unlike setting the value, this can be undone, and it is heard as typing.
    document.execCommand("insertText", false, `@${handle} `);
  };

  const draw = () => {
    if (!open) return;
    const { box, found, at } = open;
    render(
      found.map((member, index) => (
        // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the box keeps the focus
        <div
          key={member.accountId}
          id={`${ID}-${index}`}
          role="option"
          aria-selected={index === at}
          onMouseDown={keepFocus}
          onClick={() => choose(member)}
        >
          <Avatar {...member} />
          <NameTag {...member} />
          <small>@{member.handle}</small>
        </div>
      )),
      list,
    );
    if (!list.isConnected) {
      // Outside a modal dialog, it would take no clicks.
      (box.closest("dialog") ?? document.body).append(list);
      list.showPopover();
      announce("Choose a member with the arrow keys and Enter.");
    }
    const { left, top, bottom, width } = box.getBoundingClientRect();
    const { height } = list.getBoundingClientRect();
    const fitsBelow = bottom + height + 8 < (visualViewport?.height ?? innerHeight);
    const place = { left, width, top: fitsBelow ? bottom + 4 : Math.max(0, top - height - 4) };
    for (const [name, value] of Object.entries(place)) list.style.setProperty(name, `${value}px`);
    box.setAttribute("aria-controls", ID);
    box.setAttribute("aria-activedescendant", `${ID}-${at}`);
  };

  const readMembers = async () => {
    readAt = Date.now();
    const reply = await api.get<{ members: Account[] }>("members");
    const others = reply.members.filter(({ accountId }) => accountId !== api.account);
    members = [...new Map(others.map((member) => [member.accountId, member])).values()];
    if (!open) look();
  };

  const look = () => {
    const box = document.activeElement as Box | null;
    if (!box?.matches(BOXES)) return close();
    const mention = mentionAt(box.value, caretIn(box));
    // From the box's first key, so that they are there by the time of an `@`.
    if ((mention || !readAt) && Date.now() - readAt > FRESH_MS) readMembers().catch(console.warn);
    const found = mention ? matching(members, mention.typed) : [];
    if (!mention || found.length === 0) return close();
    open = { box, from: mention.from, found, at: 0 };
    draw();
  };

  const onKey = (event: KeyboardEvent) => {
    if (!open || event.target !== open.box || event.isComposing) return;
    const { key, shiftKey, ctrlKey, altKey, metaKey } = event;
    if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) return close();
    if (shiftKey || ctrlKey || altKey || metaKey) return;
    const step = { ArrowDown: 1, ArrowUp: open.found.length - 1 }[key];
    const member = open.found[open.at];
    if (step !== undefined) {
      open.at = (open.at + step) % open.found.length;
      draw();
    } else if (key === "Escape") close();
    else if (member && ["Enter", "Tab"].includes(key)) choose(member);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  addEventListener("input", look);
  addEventListener("keydown", onKey, true);
  addEventListener("focusout", close);
  addEventListener("pointerdown", ({ target }) => list.contains(target as Node) || close());
  addEventListener("scroll", draw, true);
  addEventListener("resize", draw);
}
