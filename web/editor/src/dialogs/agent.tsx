// What to hand an agent so that it can join: a prompt, or the settings for an MCP client.
import { type Api, documentUrl, type Role } from "../lib/api";
import { CopyButton } from "../ui/button";

const TASKS: Partial<Record<Role, string>> = {
  viewer: "Read it and tell me what you think. You cannot change it.",
  commenter: "Review it: propose changes as suggestions, and ask questions as comments.",
  editor: "Review it: propose changes as suggestions, and edit directly only when asked to.",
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

export function AgentSetup({ api, token, role }: { api: Api; token: string; role: Role }) {
  const prompt = [
    `Join me in a live markdown document. ${TASKS[role]}`,
    "",
    `The document: ${documentUrl(api.root, api.slug, token)}`,
    `How the API works: ${new URL("agent-docs", api.root)}`,
    `Read the document: GET ${api.url("state")}`,
    `Send this header with each request: Authorization: Bearer ${token}`,
  ].join("\n");
  return <Snippets api={api} token={token} prompt={prompt} scope="document" />;
}

interface SnippetsProps {
  api: Api;
  token: string;
  prompt: string;
  scope: "document" | "space";
}

export function Snippets({ api, token, prompt, scope }: SnippetsProps) {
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
