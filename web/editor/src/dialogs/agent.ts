// What to hand an agent so that it can join: a prompt, or the settings for an MCP client.
import { type Api, documentUrl, type Role } from "../lib/api";
import { h } from "../lib/dom";
import { copyButton } from "../ui/transfer";

const TASKS: Partial<Record<Role, string>> = {
  viewer: "Read it and tell me what you think. You cannot change it.",
  commenter: "Review it: propose changes as suggestions, and ask questions as comments.",
  editor: "Review it: propose changes as suggestions, and edit directly only when asked to.",
};

function snippet(title: string, copyLabel: string, text: string): HTMLElement {
  return h(
    "div",
    { class: "snippet" },
    h(
      "div",
      { class: "row" },
      h("b", { class: "grow" }, title),
      copyButton(() => text, copyLabel),
    ),
    h("pre", { tabindex: 0, role: "region", "aria-label": title }, text),
  );
}

export function agentSetup(api: Api, token: string, role: Role): HTMLElement[] {
  const prompt = [
    `Join me in a live markdown document. ${TASKS[role]}`,
    "",
    `The document: ${documentUrl(api.root, api.slug, token)}`,
    `How the API works: ${new URL("agent-docs", api.root)}`,
    `Read the document: GET ${api.url("state")}`,
    `Send this header with each request: Authorization: Bearer ${token}`,
  ].join("\n");
  const server = {
    type: "http",
    url: new URL(`mcp?${new URLSearchParams({ document: api.slug })}`, api.root),
    headers: { Authorization: `Bearer ${token}` },
  };
  return [
    snippet("Prompt for any agent", "Copy prompt", prompt),
    snippet(
      "Settings for an MCP client",
      "Copy settings",
      JSON.stringify({ mcpServers: { coedit: server } }, null, 2),
    ),
  ];
}
