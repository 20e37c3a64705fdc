// The state of the whole service, in a line each.
import { count } from "../lib/format";
import type { Overview } from "./overview";

export function totalsOf({ replicas, documentCount, accountCount }: Overview): string {
  const sum = (name: "roomCount" | "connectionCount") =>
    replicas.reduce((total, replica) => total + replica[name], 0);
  const totals = [
    replicas.length > 1 && count(replicas.length, "replica"),
    documentCount !== undefined && count(documentCount, "document"),
    accountCount !== undefined && count(accountCount, "account"),
    count(sum("roomCount"), "room"),
    count(sum("connectionCount"), "connection"),
  ];
  return totals.filter(Boolean).join(" · ");
}

export function troublesOf({ replicas, silentReplicas, storeFault }: Overview): string {
  const writeFault = replicas.find((replica) => replica.writeFault)?.writeFault ?? "";
  const troubles = [
    storeFault && `The store is unavailable (${storeFault}). Only this server's memory is shown.`,
    writeFault && `The store refuses writes (${writeFault}). Documents can still be read.`,
    // Deleting mends neither a failing disk nor a full PostgreSQL.
    /^SQLite.*full/.test(writeFault) &&
      "Free some space, or delete a document: the largest are listed first.",
    silentReplicas && `No answer from ${count(silentReplicas, "replica")}.`,
    ...replicas.map(
      ({ name, outOfFiles }) =>
        outOfFiles && `${name} is at its limit on open files, and refuses new connections.`,
    ),
    ...replicas.map(({ name, draining }) => draining && `${name} is stopping.`),
  ];
  return troubles.filter(Boolean).join(" ");
}
