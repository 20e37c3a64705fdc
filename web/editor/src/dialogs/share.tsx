// The share dialog: links for people, links for agents, and the owner's controls.
import { useState } from "preact/hooks";
import { everythingSaved, type Page } from "../surface/page";
import type { Attempt } from "../ui/action";
import { openDialog } from "../ui/dialog";
import { ActionButton } from "../ui/form";
import { useListener } from "../ui/hooks";
import { Section } from "../ui/section";
import { Access } from "./access";
import { Rules } from "./rules";

const PAUSE = {
  path: "pause",
  label: "Pause sharing",
  doing: "Pausing",
  done: "Sharing was paused.",
  text: "Lock everyone else out for now. Their links work again when you resume.",
};

const RESUME = {
  path: "resume",
  label: "Resume sharing",
  doing: "Resuming",
  done: "Sharing was resumed.",
  text: "Sharing is paused. Nobody can write, and only the owner can open this document.",
};

function Pausing({ page: { api, connection } }: { page: Page }) {
  const [paused, setPaused] = useState(connection.paused);
  // Every pause or resume ends the session, so only a live one knows which came last.
  useListener([connection.changed], () => {
    if (connection.state.name === "live") setPaused(connection.paused);
  });
  const { path, label, doing, done, text } = paused ? RESUME : PAUSE;
  const work = async (attempt: Attempt) => {
    await connection.changingAccess(attempt.send(api, "POST", path, {}, done));
    setPaused(!paused);
  };
  return (
    <div class="row">
      <p class="hint grow">{text}</p>
      <ActionButton doing={doing} work={work}>
        {label}
      </ActionButton>
    </div>
  );
}

function Share({ page, isOwner }: { page: Page; isOwner: boolean }) {
  const { api, connection } = page;
  return (
    <>
      {connection.visit?.spaceId && (
        <p class="hint scope">
          Links made here open this document alone.
          {!api.account &&
            " The one in your address bar opens the whole space, so keep it to yourself."}
        </p>
      )}
      <Access
        api={api}
        isOwner={isOwner}
        inUse={connection.visit?.link}
        connection={connection}
        saved={(signal) => everythingSaved(page, signal)}
      />
      {isOwner && (
        <>
          <Section title="Deny rules for agents">
            <Rules api={api} />
          </Section>
          <Section title="Pause">
            <Pausing page={page} />
          </Section>
        </>
      )}
    </>
  );
}

export function openShare(page: Page): void {
  const isOwner = page.connection.visit?.role === "owner";
  openDialog({ title: "Share", class: "share" }, () => <Share page={page} isOwner={isOwner} />);
}
