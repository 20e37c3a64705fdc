// Two ways to a new entry: an empty document, and one that exists outside the space.
import { useState } from "preact/hooks";
import { recentVisits, UNTITLED } from "../lib/visits";
import type { Attempt } from "../ui/action";
import { Button } from "../ui/button";
import { ask, openDialog } from "../ui/dialog";
import { type Choices, Field, Form, Input, Select, Submit } from "../ui/form";
import { useAction } from "../ui/requests";
import { asDocument, tidied } from "./paths";
import type { Space } from "./space";

function documentPath(typed: string): string {
  if (/(^|\/)\s*$/.test(typed)) throw new Error("Give the document a name.");
  return asDocument(tidied(typed));
}

export function askForDocument(space: Space, start = "", text?: string): void {
  ask({
    title: "New document",
    text: text ?? "A name such as guides/setup puts it in a folder, which is made if need be.",
    confirm: "Create",
    doing: "Creating the document",
    input: { label: "Name", value: start },
    action: async (typed, attempt) => {
      const body = { path: documentPath(typed), markdown: "" };
      const done = "The document was created.";
      const made = await attempt.send<{ slug: string }>(space.api, "POST", "documents", body, done);
      if (!attempt.signal.aborted) await space.open(made.slug);
    },
  });
  const field = document.activeElement;
  if (field instanceof HTMLInputElement) field.setSelectionRange(start.length, start.length);
}

function linkIn({ api }: Space, pasted: string): { slug: string; token: string } {
  const url = URL.parse(pasted.trim());
  const [, slug] = /\/d\/([^/]+)$/.exec(url?.pathname ?? "") ?? [];
  const token = url?.searchParams.get("token");
  if (!slug || !token)
    throw new Error(`Paste the owner's link, which looks like ${api.root}d/…?token=…`);
  return { slug, token };
}

/** The documents that this browser has an owner's link of, outside this space. */
function ownDocuments(space: Space) {
  const inside = new Set(space.documents.map(({ slug }) => slug));
  return recentVisits(
    ({ role, slug, spaceId }) => role === "owner" && !spaceId && !inside.has(slug),
  );
}

function Adopting({ space, close }: { space: Space; close: () => void }) {
  const [own] = useState(() => ownDocuments(space));
  const nameFor = (slug: string) =>
    own.find((visit) => visit.slug === slug)?.title.replace(/[\\/:*?"<>|]/g, "-") ?? "";
  const [slug, setSlug] = useState(own[0]?.slug ?? "");
  const [pasted, setPasted] = useState("");
  const [name, setName] = useState<string>();
  const { busy, run } = useAction();
  const work = async (attempt: Attempt) => {
    const link = own.find((visit) => visit.slug === slug) ?? linkIn(space, pasted);
    const body = { path: documentPath(name ?? nameFor(slug)), slug: link.slug, token: link.token };
    await attempt.send(space.api, "POST", "adopt", body, "The document was moved in.");
    if (!attempt.signal.aborted) await space.open(link.slug);
  };
  const choices: Choices<string> = own.map((visit) => [visit.slug, visit.title || UNTITLED]);
  const submit = async () =>
    (await run({ doing: "Moving the document in", hasCancel: true, work })) && close();
  return (
    <Form class="stack" busy={busy} onSubmit={submit}>
      <p>
        It keeps its comments, its history and its own links. Everyone in this space gets access to
        it too.
      </p>
      {own.length > 0 && (
        <Field label="Document">
          <Select
            autofocus
            label="Document"
            choices={[...choices, ["", "Another, by its link"]]}
            value={slug}
            onValue={setSlug}
          />
        </Field>
      )}
      {!slug && (
        <Field label="The owner's link">
          <Input autofocus value={pasted} onValue={setPasted} />
        </Field>
      )}
      <Field label="Name in this space">
        <Input value={name ?? nameFor(slug)} onValue={setName} />
      </Field>
      <div class="row end">
        <Button onClick={close}>Cancel</Button>
        <Submit>Move in</Submit>
      </div>
    </Form>
  );
}

export function askToAdopt(space: Space): void {
  openDialog({ title: "Move a document in", class: "small" }, (close) => (
    <Adopting space={space} close={close} />
  ));
}
