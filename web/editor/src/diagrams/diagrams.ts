// Turns a Mermaid diagram's source into an image. The library is fetched when it is first needed.
import { type Diagram, type Order, UNFETCHED } from "./messages";

export type { Diagram, Drawn } from "./messages";

const LONGEST_S = 10;

let worker: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();

function ask(order: Order): Promise<Diagram> {
  worker ??= new Worker(new URL("diagrams/worker.js", import.meta.url), { type: "module" });
  const asked = worker;
  return new Promise((resolve) => {
    let timer: number | undefined;
    const end = (diagram: Diagram, broken: boolean) => {
      clearTimeout(timer);
      if (broken) {
        asked.terminate();
        worker = undefined;
      }
      resolve(diagram);
    };
    const slow = { fault: `It is too large. It took more than ${LONGEST_S} seconds to lay out.` };
    asked.onerror = () => end(UNFETCHED, true);
    asked.onmessage = ({ data }: MessageEvent<Diagram | "started">) => {
      if (data === "started") timer = setTimeout(() => end(slow, true), LONGEST_S * 1000);
      // A worker remembers a module that it failed to fetch, and would not try again.
      else end(data, "passing" in data);
    };
    asked.postMessage(order);
  });
}

/** Never rejects. Diagrams are drawn one at a time, in the order asked for. */
export function drawDiagram(source: string, dark: boolean): Promise<Diagram> {
  const diagram = queue.then(() => ask({ source, dark }));
  queue = diagram;
  return diagram;
}
