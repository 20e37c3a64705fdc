// What to hand an agent so that it can join: a prompt, or the settings for an MCP client.
import type { Api, Role } from "../lib/api";
import { CopyButton } from "../ui/button";

export type Scope = "document" | "space";

const TASKS: Record<Scope, Partial<Record<Role, string>>> = {
  document: {
    viewer: "Read it and tell me what you think. You cannot change it.",
    commenter: "Review it: propose changes as suggestions, and ask questions as comments.",
    editor: "Review it: propose changes as suggestions, and edit directly only when asked to.",
  },
  space: {
    viewer: "Read and search them. You cannot change them.",
    commenter: "Propose changes as suggestions, and ask questions as comments.",
    editor: "Propose changes as suggestions, and edit directly only when asked to.",
  },
};

function Snippet({ title, copyLabel, text }: { title: string; copyLabel: string; text: string }) {
  return (
    <div class="snippet">
      <div class="row">
        <b class="grow">{title}</b>
        <CopyButton text={() => text} label={copyLabel} />
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: it is the preformatted text that scrolls */}
      <pre tabIndex={0} role="region" aria-label={title}>
        {text}
      </pre>
    </div>
  );
}

interface SetupProps {
  api: Api;
  token: string;
  role: Role;
  scope: Scope;
}

export function AgentSetup({ api, token, role, scope }: SetupProps) {
  const isSpace = scope === "space";
  const prompt = [
    `Join me in ${isSpace ? "a space of live markdown documents" : "a live markdown document"}. ${TASKS[scope][role]}`,
    "",
    `The ${scope}: ${api.address(token)}`,
    `How the API works: ${new URL("agent-docs", api.root)}`,
    isSpace
      ? `List its documents: GET ${api.url("tree")}`
      : `Read the document: GET ${api.url("state")}`,
    `Send this header with each request: Authorization: Bearer ${token}`,
  ].join("\n");
  const server = {
    type: "http",
    url: new URL(`mcp?${new URLSearchParams({ [scope]: api.slug })}`, api.root),
    headers: { Authorization: `Bearer ${token}` },
  };
  const settings = JSON.stringify({ mcpServers: { coedit: server } }, null, 2);
  return (
    <>
      <Snippet title="Prompt for any agent" copyLabel="Copy prompt" text={prompt} />
      <Snippet title="Settings for an MCP client" copyLabel="Copy settings" text={settings} />
    </>
  );
}
