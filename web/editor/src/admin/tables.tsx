import { UNTITLED } from "../lib/visits";
import { Button } from "../ui/button";
import { Table, type TableProps } from "../ui/table";
import { accountColumns, signOnColumns } from "./accounts";
import { code, details, documentLink, lease, queue, size, TONES, tag, time, who } from "./cells";
import { accountOf, type Link, type Operation, type Shown } from "./overview";

const NO_MATCH = "Nothing matches.";

function Listing<Row>({ id, ...table }: TableProps<Row> & { id: string }) {
  return (
    <section id={id}>
      <h2>{table.title}</h2>
      <Table {...table} />
    </section>
  );
}

interface TablesProps {
  shown: Shown;
  onRevoke: (link: Link) => void;
  onChoose: (operation: Operation, subject: string) => void;
}

export function Tables({ shown, onRevoke, onChoose }: TablesProps) {
  const { slug, replicas, timeline, links, audit, documents, accounts, failing } = shown;
  const account = accountOf(shown);
  const signOns = account ? [...account.waiting, ...account.identities] : [];
  const rooms = replicas.flatMap(({ name, rooms }) =>
    rooms.map((room) => ({ ...room, replica: name })),
  );
  const connections = rooms.flatMap(({ connections, replica }) =>
    connections.map((connection) => ({ ...connection, replica })),
  );
  const titles = new Map([...rooms, ...(documents ?? [])].map(({ slug, title }) => [slug, title]));
  const filtered = shown.find.trim() !== "";
  const head = documents?.[0];

  const Replica = replicas.length > 1 && ((row: { replica: string }) => code(row.replica));
  const Document =
    !slug && ((row: { slug: string | null }) => documentLink(row.slug, titles.get(row.slug ?? "")));
  return (
    <>
      {signOns.length > 0 && (
        <Listing
          id="sign-ons"
          title="Single sign-ons"
          rows={signOns}
          keyOf={(row) => row.identityId}
          empty={NO_MATCH}
          columns={signOnColumns(onChoose)}
        />
      )}
      {failing && failing.length > 0 && (
        <Listing
          id="failing"
          title="Failing deliveries"
          rows={failing}
          keyOf={(row) => row.id}
          empty={NO_MATCH}
          columns={{
            Since: (row) => time(row.since),
            Channel: (row) => tag(row.channel, "bad"),
            For: (row) =>
              row.slug
                ? documentLink(row.slug, titles.get(row.slug))
                : documentLink(row.id, row.handle && `@${row.handle}`),
            Cause: (row) => row.error,
          }}
        />
      )}
      <Listing
        id="timeline"
        title="Timeline"
        rows={timeline}
        keyOf={(line) => JSON.stringify(line)}
        empty={
          filtered || shown.kind
            ? NO_MATCH
            : "No bump, eviction or refusal since the server started."
        }
        columns={{
          Time: (line) => time(line.timestamp),
          Event: (line) => tag(line.event, line.level === "error" ? "bad" : TONES[line.kind]),
          Document,
          Who: who,
          Details: details,
          Replica,
        }}
      />
      {links && !account && (
        <Listing
          id="links"
          title="Links"
          rows={links}
          keyOf={(link) => link.id}
          empty={NO_MATCH}
          columns={{
            Name: (link) => link.name,
            Role: (link) => (link.revoked ? tag("revoked", "bad") : link.role),
            Kind: (link) => link.kind,
            Link: (link) => code(link.id),
            Made: (link) => time(link.createdAt),
            Action:
              head?.shareState !== "DELETED" &&
              ((link) => !link.revoked && <Button onClick={() => onRevoke(link)}>Revoke</Button>),
          }}
        />
      )}
      {!(slug && head?.isSpace) && !account && (
        <Listing
          id="rooms"
          title="Rooms"
          rows={rooms}
          keyOf={(room) => `${room.replica} ${room.slug}`}
          empty="Not in memory: nobody has used it lately."
          columns={{
            Document,
            Connections: (room) => room.connectionCount,
            Epoch: (room) => room.accessEpoch,
            Revision: (room) => room.revision,
            Lease: lease,
            Queue: queue,
            Replica,
          }}
        />
      )}
      {slug && !head?.isSpace && !account && (
        <Listing
          id="connections"
          title="Connections"
          rows={connections}
          keyOf={(row) => `${row.replica} ${row.id}`}
          empty="Nobody is connected."
          columns={{
            Who: (row) => row.actor,
            Link: (row) => code(row.link),
            Epoch: ({ accessEpoch: epoch }) =>
              head && epoch < (head.accessEpoch ?? 0) ? tag(`${epoch}, stale`, "bad") : epoch,
            May: (row) => (row.mayWrite ? "write" : "read"),
            Unstored: (row) => row.unstoredUpdates,
            Protocol: (row) => row.protocol,
            Since: (row) => time(row.openedAt),
            Replica,
          }}
        />
      )}
      {audit && (
        <Listing
          id="audit"
          title={slug ? "Audit trail" : "Refusals on record"}
          rows={audit}
          keyOf={(row) => JSON.stringify(row)}
          empty={NO_MATCH}
          columns={{
            Time: (row) => time(row.at),
            Document,
            Who: who,
            Action: (row) => row.action,
            Outcome: (row) => [tag(row.outcome, TONES[row.outcome]), " ", code(row.code)],
            "Cause or target": (row) => row.target,
            Epoch: (row) => row.accessEpoch,
            Link: (row) => code(row.link),
          }}
        />
      )}
      {documents && !slug && (
        <Listing
          id="documents"
          title={documents.some((row) => row.isSpace) ? "Documents and spaces" : "Documents"}
          rows={documents}
          keyOf={(row) => row.slug}
          empty={filtered ? NO_MATCH : "None yet."}
          columns={{
            Title: (row) => documentLink(row.slug, row.title || UNTITLED),
            Slug: (row) => (row.isSpace ? <>{code(row.slug)} (space)</> : code(row.slug)),
            State: (row) => tag(row.shareState.toLowerCase(), TONES[row.shareState]),
            Epoch: (row) => row.accessEpoch,
            Revision: (row) => row.revision,
            Size: head?.bytes !== undefined && ((row) => size(row.bytes)),
            Changed: (row) => time(row.updatedAt),
          }}
        />
      )}
      {accounts && !slug && (
        <Listing
          id="accounts"
          title="Accounts"
          rows={accounts}
          keyOf={(row) => row.accountId}
          empty={filtered ? NO_MATCH : "None yet. The command coedit admin makes the first."}
          columns={accountColumns}
        />
      )}
    </>
  );
}
