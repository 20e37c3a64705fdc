// Where links and images point, and which of those addresses are safe to follow.
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { SyntaxNode, Tree } from "@lezer/common";
import { headings } from "./headings";

const normalLabel = (label: string) => label.trim().replace(/\s+/g, " ").toLowerCase();
const unbracket = (address: string) => address.replace(/^<(.*)>$/, "$1");

/** Reads link targets. The definitions behind `[text][label]` are gathered only if one is met. */
export class Targets {
  private definitions: Map<string, string> | undefined;

  constructor(private state: EditorState) {}

  /** Undefined for brackets that are not a link at all. */
  of(link: SyntaxNode): string | undefined {
    const [open, close, paren] = link.getChildren("LinkMark");
    if (!open || !close) return undefined;
    if (paren) {
      const url = link.getChildren("URL").find((child) => child.from >= paren.to);
      return url ? unbracket(this.read(url)) : "";
    }
    const label = link.getChild("LinkLabel");
    const name =
      (label && this.read(label).slice(1, -1)) || this.state.sliceDoc(open.to, close.from);
    this.definitions ??= this.gather(syntaxTree(this.state));
    return this.definitions.get(normalLabel(name));
  }

  private read({ from, to }: SyntaxNode): string {
    return this.state.sliceDoc(from, to);
  }

  private gather(tree: Tree): Map<string, string> {
    const definitions = new Map<string, string>();
    for (const definition of tree.topNode.getChildren("LinkReference").reverse()) {
      const label = definition.getChild("LinkLabel");
      const url = definition.getChild("URL");
      if (!label || !url) continue;
      definitions.set(normalLabel(this.read(label).slice(1, -1)), unbracket(this.read(url)));
    }
    return definitions;
  }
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

function addressAt(node: EventTarget | Node | null): string | undefined {
  const element = node instanceof Text ? node.parentElement : node;
  if (!(element instanceof Element)) return undefined;
  return element.closest<HTMLElement>("[data-href]")?.dataset.href;
}

export function followLinkAtCaret(view: EditorView): boolean {
  const address = addressAt(view.domAtPos(view.state.selection.main.head).node);
  if (address) follow(view, address);
  return Boolean(address);
}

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
