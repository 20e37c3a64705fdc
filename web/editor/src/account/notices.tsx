// The inbox on a page: its list, and the button that opens it.
import { useState } from "preact/hooks";
import { type Api, documentUrl } from "../lib/api";
import { clip, when } from "../lib/format";
import { displayName } from "../lib/people";
import { ServerApi } from "../lib/server";
import { sleep } from "../lib/signal";
import { UNTITLED } from "../lib/visits";
import { AT_RECORD, atMark, isPlain } from "../space/anchors";
import { announce } from "../ui/announce";
import { Button } from "../ui/button";
import { openDialog } from "../ui/dialog";
import { ActionButton, Unread } from "../ui/form";
import { useListener, useSignals } from "../ui/hooks";
import { Strokes } from "../ui/icon";
import { Avatar } from "../ui/person";
import { Inbox, type Notice } from "./inbox";

const BELL = "M5 14V9a5 5 0 0110 0v5l1.5 1.5h-13zM8.5 17.8h3";
/** The document opens after this long, even if its notice is not marked as read yet. */
const MARKING_MS = 1000;

const DID = { mention: "mentioned you in", reply: "replied in", review: "asks for a review of" };
const deed = ({ type, markId }: Notice) => (type === "reply" && !markId ? "reviewed" : DID[type]);

/** A finished review and its note are shown only in the record. */
const placeOf = ({ type, markId }: Notice) =>
  type === "review" ? "" : `#${markId ? atMark(markId) : AT_RECORD}`;

export function useInbox(server: Api): Inbox {
  const [inbox] = useState(() => {
    const made = new Inbox(server);
    void made.follow();
    return made;
  });
  useSignals([inbox.changed]);
  useListener([inbox.arrived], (notice) =>
    announce(`${displayName(notice.actor)} ${deed(notice)} ${notice.title || UNTITLED}.`),
  );
  return inbox;
}

function Row({ inbox, notice, leave }: { inbox: Inbox; notice: Notice; leave?: () => void }) {
  const { id, slug, title, actor, actorKind = "human", text, read } = notice;
  const { root, token } = inbox.server;
  const address = documentUrl(root, slug, token) + placeOf(notice);
  const open = async (event: MouseEvent) => {
    const marking = read || inbox.markRead([id]).catch(console.warn);
    if (!isPlain(event)) return;
    event.preventDefault();
    await Promise.race([marking, sleep(MARKING_MS)]);
    leave?.();
    // The same fragment a second time would go nowhere.
    if (location.href === address) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.assign(address);
  };
  return (
    <li class={read ? undefined : "is-unread"}>
      <a href={address} onClick={open}>
        <Avatar name={actor} kind={actorKind} />
        <span class="grow">
          <bdi>{displayName(actor)}</bdi>{" "}
          {actorKind === "agent" && <span class="badge">Agent</span>} {deed(notice)}{" "}
          <bdi>{title || UNTITLED}</bdi>
          {text && (
            <span class="notice-text" dir="auto">
              {clip(text, 240)}
            </span>
          )}
          <small>
            {!read && <span class="badge">New</span>} {when(notice.createdAt)}
          </small>
        </span>
      </a>
    </li>
  );
}

interface ListProps {
  inbox: Inbox;
  /** How many show at first. */
  most?: number;
  /** A notice is about to be opened. */
  leave?: () => void;
}

export function NoticeList({ inbox, most = Infinity, leave }: ListProps) {
  useSignals([inbox.changed]);
  const [all, setAll] = useState(false);
  const { notices, problem, mailFailing } = inbox;
  const shown = all ? notices : notices?.slice(0, most);
  return (
    <>
      <Unread problem={problem} />
      {mailFailing && (
        <p class="problem">
          Mail to you has failed since {when(mailFailing.since)}, and is tried again by itself.{" "}
          {mailFailing.error}
        </p>
      )}
      {notices?.length === 0 ? (
        <p class="hint">Mentions of you, replies to you and requests for a review arrive here.</p>
      ) : (
        <ul class="inbox" aria-busy={!notices || undefined}>
          {shown?.map((notice) => (
            <Row key={notice.id} inbox={inbox} notice={notice} leave={leave} />
          ))}
        </ul>
      )}
      {!!notices?.length && (
        <div class="row end">
          {notices.length > most && (
            <Button kind="quiet" onClick={() => setAll(!all)}>
              {all ? "Show fewer" : "Show older"}
            </Button>
          )}
          <ActionButton kind="quiet" doing="Marking them as read" work={() => inbox.markRead()}>
            Mark all as read
          </ActionButton>
        </div>
      )}
    </>
  );
}

/** For the top bar of a document or a space. */
export function InboxButton({ root, account }: { root: URL; account: string }) {
  const inbox = useInbox(new ServerApi(root, account));
  const label = inbox.unread > 0 ? `Inbox, ${inbox.unread} unread` : "Inbox";
  const open = () => {
    inbox.read().catch(console.warn);
    openDialog({ title: "Inbox" }, (close) => <NoticeList inbox={inbox} leave={close} />);
  };
  return (
    <button type="button" class="icon-button bell" aria-label={label} title={label} onClick={open}>
      <Strokes path={BELL} />
      {inbox.unread > 0 && <span class="unread-dot" />}
    </button>
  );
}
