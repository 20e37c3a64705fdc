// Two ways to a new entry: an empty document, and one that exists outside the space.
import { useState } from "preact/hooks";
import { type Library, ServerApi } from "../lib/server";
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

/** An account that owns it needs no token. */
interface Owned {
  slug: string;
  token?: string;
  title?: string | null;
}

function linkIn({ api }: Space, pasted: string): Owned {
  const url = URL.parse(pasted.trim());
  const [, slug] = /\/d\/([^/]+)$/.exec(url?.pathname ?? "") ?? [];
  const token = url?.searchParams.get("token") ?? undefined;
  if (!slug || !(token || api.account))
    throw new Error(`Paste the owner's link, which looks like ${api.root}d/…?token=…`);
  return { slug, token };
}

/** The documents outside this space that the account owns, or this browser has an owner's link of. */
function ownDocuments(space: Space, library?: Library): Owned[] {
  const inside = new Set(space.documents.map(({ slug }) => slug));
  const all = [...recentVisits(({ spaceId }) => !spaceId), ...(library?.documents ?? [])];
  const free = all.filter(
    ({ role, slug, spaceId }) => role === "owner" && !spaceId && !inside.has(slug),
  );
  return [...new Map(free.map((each) => [each.slug, each])).values()];
}

function Adopting({ space, own, close }: { space: Space; own: Owned[]; close: () => void }) {
  const nameFor = (slug: string) =>
    own.find((visit) => visit.slug === slug)?.title?.replace(/[\\/:*?"<>|]/g, "-") ?? "";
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

export async function askToAdopt(space: Space): Promise<void> {
  const { root, account } = space.api;
  // Without the list, a document's address can still be pasted.
  const library = account
    ? await new ServerApi(root, account).get<Library>("me/documents").catch(() => undefined)
    : undefined;
  const own = ownDocuments(space, library);
  openDialog({ title: "Move a document in", class: "small" }, (close) => (
    <Adopting space={space} own={own} close={close} />
  ));
}
