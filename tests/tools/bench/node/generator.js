// The load generator. It reads a job as a line of JSON, writes `{ask}` whenever the driver must act
// and waits for a line in reply, and ends with `{figures}` or `{failed}`.
import { createInterface } from "node:readline";
import { crash, encode, replay } from "./replaying.js";
import { idle, type } from "./typing.js";

const DEADLINE_MS = 120_000;
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

function finish(outcome) {
  process.stdout.write(`${JSON.stringify(outcome)}\n`, () => process.exit());
}

let cpu;

function ask(what) {
  if (what === "begin" || what === "end") cpu = process.cpuUsage(cpu);
  console.log(JSON.stringify({ ask: what }));
  return lines.next();
}

setTimeout(finish, DEADLINE_MS, { failed: "it did not finish in time" });
try {
  const job = JSON.parse((await lines.next()).value);
  const figures = await { encode, replay, crash, type, idle }[job.kind](job, ask);
  finish({ figures: { ...figures, generator_cpu: cpu && (cpu.user + cpu.system) / 1e6 } });
} catch (error) {
  finish({ failed: error.message });
}
