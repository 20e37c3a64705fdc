// Mermaid runs here, where it cannot reach the page or hold up a key.
import mermaid, { type MermaidError } from "mermaid";
import { type Diagram, type Order, UNFETCHED } from "./messages";
import { withKnownTags } from "./tags";
import { altOf, labelsOf } from "./words";

const limits = {
  maxSourceLength: 50_000,
  maxEdges: 2000,
  maxNodes: 2000,
  maxOutputLength: 2_000_000,
};

/** A fill with no colour for its words is nearly always meant for dark ones. */
const FILL_ALONE =
  /^[ \t]*(?:(?:style|classDef)\b(?!.*[\s,]color *:).*\bfill *:(?! *(?:none|transparent))|(?:rect|box) +rgb\()/m;

/**
 * The default theme takes a diagram's colours for words but keeps its own fills, so white words would
 * vanish. A loop's condition lies on no fill, and would take the colour of the participants' names.
 */
const FOR_OWN_COLOURS = { theme: "base", themeVariables: { loopTextColor: "#333" } } as const;

async function draw({ source, dark }: Order): Promise<Diagram> {
  const strict = { securityLevel: "strict", limits } as const;
  mermaid.initialize({ ...strict, theme: "default", secure: ["themeCSS"] });
  const { config = {} } = await mermaid.parse(source);
  // Colours that were chosen for one background could vanish on the other.
  const ownColours = config.theme || config.themeVariables || FILL_ALONE.test(source);
  const onDark = ownColours ? /dark/.test(config.theme ?? "") : dark;
  const setsColours = Object.keys(config.themeVariables ?? {}).some((name) => !/^font/.test(name));
  if (setsColours && (config.theme ?? "default") === "default")
    mermaid.initialize({ ...strict, ...FOR_OWN_COLOURS, secure: ["themeCSS", "theme"] });
  else if (onDark) mermaid.initialize({ ...strict, theme: "dark", secure: ["themeCSS"] });
  const { svg, width, height, diagramType } = await mermaid.render("diagram", source);
  const paper =
    onDark === dark ? "" : `<style>svg{background:${onDark ? "#191a1d" : "#fff"}}</style>`;
  const whole = svg.replace(/<\/svg>\s*$/, `${paper}</svg>`).replace(/\p{Cs}/gu, "\ufffd");
  const url = `data:image/svg+xml,${encodeURIComponent(whole)}`;
  const labels = labelsOf(svg);
  const alt = altOf(svg, diagramType, labels);
  return { url, width: Math.ceil(width), height: Math.ceil(height), alt, labels };
}

function faultOf({ code, message }: MermaidError): string {
  if (code === "UNSUPPORTED_DIAGRAM") return "Its first line names no kind of diagram.";
  const [first = ""] = message.split("\n");
  return code === "LIMIT" ? `It is too large. ${first}` : first;
}

async function answer(order: Order): Promise<Diagram> {
  const kind = mermaid.detectType(order.source.slice(0, limits.maxSourceLength));
  try {
    await mermaid.preload({ types: [kind] });
  } catch {
    return UNFETCHED;
  }
  postMessage("started");
  const isTooLong = order.source.length > limits.maxSourceLength;
  return draw(isTooLong ? order : { ...order, source: withKnownTags(order.source, kind) });
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  postMessage(await answer(data).catch((error) => ({ fault: faultOf(error) })));
});
