// Where links and images point, and which of those addresses are safe to follow.
import { syntaxTree } from "@codemirror/language";
import { type EditorState, StateField, type Text } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { enclosing } from "../commands/formatting";
import { h } from "../text/nodes";
import { headings } from "./headings";

const normalLabel = (label: string) => label.trim().replace(/\s+/g, " ").toLowerCase();
const unbracket = (address: string) => address.replace(/^<(.*)>$/, "$1");

const read = (state: EditorState, { from, to }: SyntaxNode) => state.sliceDoc(from, to);

function definitionsIn(state: EditorState): Map<string, string> {
  const found = new Map<string, string>();
  for (const definition of syntaxTree(state).topNode.getChildren("LinkReference").reverse()) {
    const label = definition.getChild("LinkLabel");
    const url = definition.getChild("URL");
    if (!label || !url) continue;
    found.set(normalLabel(read(state, label).slice(1, -1)), unbracket(read(state, url)));
  }
  return found;
}

/** Whether a change there can alter a definition: its line is one, or opens or closes code. */
const nearDefinition = (doc: Text, from: number, to: number) =>
  /\]:|```|~~~/.test(doc.sliceString(doc.lineAt(from).from, doc.lineAt(to).to));

/** What is behind each `[text][label]`. Finding out walks the whole text, so it is done rarely. */
export const definitions = StateField.define<{ known?: Map<string, string> }>({
  create: () => ({}),
  update(cache, { changes, startState, state }) {
    const parsed = Math.min(syntaxTree(startState).length, changes.length);
    let stale = syntaxTree(state).length > changes.mapPos(parsed, 1);
    changes.iterChangedRanges((fromA, toA, fromB, toB) => {
      stale ||= nearDefinition(startState.doc, fromA, toA) || nearDefinition(state.doc, fromB, toB);
    });
    return stale ? {} : cache;
  },
});

/** Undefined for brackets that are not a link at all. */
export function targetOf(state: EditorState, link: SyntaxNode): string | undefined {
  const [open, close, paren] = link.getChildren("LinkMark");
  if (!open || !close) return undefined;
  if (paren) {
    const url = link.getChildren("URL").find((child) => child.from >= paren.to);
    return url ? unbracket(read(state, url)) : "";
  }
  const label = link.getChild("LinkLabel");
  const name = (label && read(state, label).slice(1, -1)) || state.sliceDoc(open.to, close.from);
  const cache = state.field(definitions);
  cache.known ??= definitionsIn(state);
  return cache.known.get(normalLabel(name));
}

/** The address to open, if it is a web page, an e-mail address or a heading of this document. */
export function safeLink(target: string): string | undefined {
  if (/^(https?:\/\/|mailto:|#)/i.test(target)) return target;
  if (/^www\./i.test(target)) return `https://${target}`;
  return /^[\w.+-]+@[\w.-]+$/.test(target) ? `mailto:${target}` : undefined;
}

export function safeImage(target: string): string | undefined {
  return /^(https:\/\/|data:image\/)/i.test(target) ? target : undefined;
}

export function jumpTo(view: EditorView, position: number): void {
  view.dispatch({
    selection: { anchor: position },
    effects: EditorView.scrollIntoView(position, { y: "start", yMargin: 48 }),
    userEvent: "select",
  });
  view.focus();
}

function follow(view: EditorView, address: string): void {
  if (!address.startsWith("#")) {
    window.open(address, "_blank", "noopener,noreferrer");
    return;
  }
  const slug = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const heading = headings(view.state).find(({ text }) => slug(text) === slug(address));
  if (heading) jumpTo(view, heading.end);
}

function addressAt(element: EventTarget | null): string | undefined {
  if (!(element instanceof Element)) return undefined;
  return element.closest<HTMLElement>("[data-href]")?.dataset.href;
}

function linkAtCaret(state: EditorState): { address: string; from: number } | undefined {
  const node = enclosing(state, /^Link$/) ?? enclosing(state, /^URL$/);
  if (!node) return undefined;
  const target = node.name === "URL" ? read(state, node) : targetOf(state, node);
  const address = safeLink(target ?? "");
  return address ? { address, from: node.from } : undefined;
}

export function followLinkAtCaret(view: EditorView): boolean {
  const link = linkAtCaret(view.state);
  if (link) follow(view, link.address);
  return Boolean(link);
}

/** Moving the caret into a link offers to open it, since a phone has no Ctrl key. */
export const linkBubble = StateField.define<Tooltip | null>({
  create: () => null,
  update(bubble, tr) {
    if (!tr.selection && !tr.docChanged) return bubble;
    const link = tr.isUserEvent("select") && tr.newSelection.main.empty && linkAtCaret(tr.state);
    if (!link) return null;
    const create = (view: EditorView) => {
      const handlers = {
        onmousedown: (event: Event) => event.preventDefault(),
        onclick: () => follow(view, link.address),
      };
      return {
        dom: h(
          "button",
          { type: "button", tabindex: -1, class: "link-bubble", ...handlers },
          `Open ${link.address}`,
        ),
      };
    };
    return { pos: link.from, create };
  },
  provide: (field) => showTooltip.from(field),
});

/** A plain click on a link places the caret, unless there is nothing to edit. */
export const linkClicks = EditorView.domEventHandlers({
  mousedown(event, view) {
    const address = addressAt(event.target);
    const wanted = event.metaKey || event.ctrlKey || view.state.readOnly;
    if (!address || !wanted || event.button !== 0) return false;
    follow(view, address);
    return true;
  },
});
