// Hocuspocus with its SQLite extension and every default. package.json lifts better-sqlite3 to
// version 13, since 12 aborts in garbage collection when it is built for Node 24.19.
import { SQLite } from "@hocuspocus/extension-sqlite";
import { Server } from "@hocuspocus/server";

await new Server({
  address: process.env.HOST,
  port: Number(process.env.PORT),
  quiet: true,
  extensions: [new SQLite({ database: "hocuspocus.db" })],
}).listen();
