// Where links point, and which of those addresses are safe to follow.
import { type EditorState, Facet, Prec, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { SyntaxNode } from "@lezer/common";
import { attachedAt } from "../attachments/addresses";
import { documentFiles } from "../attachments/files";
import { enclosing } from "../commands/formatting";
import { embedOf } from "../markdown/embed";
import { noteKey, type Read, targetOf } from "../markdown/labels";
import { definedTarget, idFor, type Source } from "../markdown/shown";
import { placeNamed } from "../syntax/headings";
import { sourceOf } from "../syntax/source";
import { h } from "../text/nodes";
import { roomAround } from "../text/scrolling";
import { toast } from "../ui/toast";

/** The address to open, if it is a web page, an e-mail address, a heading or an attached file. */
export function safeLink(target: string): string | undefined {
  if (/^(https?:\/\/|mailto:|#)/i.test(target) || attachedAt(target)) return target;
  if (/^www\./i.test(target)) return `https://${target}`;
  return /^[\w.+-]+@[\w.-]+$/.test(target) ? `mailto:${target}` : undefined;
}

/** What a link leads to in the space around the document. */
export interface Neighbour {
  /** What following the link does, or why nothing. */
  label: string;
  missing?: boolean;
  open(): void;
}

type Find = (address: string) => Neighbour | undefined;

const nowhere = () => undefined;

/** It is given a wiki link with its brackets. Outside a space, it finds nothing. */
export const neighbours = Facet.define<Find, Find>({ combine: ([find]) => find ?? nowhere });

export const addressFor = (state: EditorState, target: string) =>
  state.facet(neighbours)(target) ? target : safeLink(target);

export function jumpTo(view: EditorView, position: number): void {
  view.dispatch({
    selection: { anchor: position },
    effects: EditorView.scrollIntoView(position, { y: "start", yMargin: roomAround(view, 48) }),
    userEvent: "select",
  });
  view.focus();
}

/** What a `#link` names. A `%` that starts no escape stands for itself. */
export const idIn = (address: string) =>
  new URLSearchParams(`id=${address.slice(1).replace(/[+&]/g, encodeURIComponent)}`).get("id") ??
  "";

export const leadsNowhere = (id: string) =>
  `This link is broken: the document has no heading or anchor #${id}.`;

function follow(view: EditorView, address: string): void {
  const neighbour = view.state.facet(neighbours)(address);
  if (neighbour) {
    neighbour.open();
    return;
  }
  const attached = attachedAt(address);
  if (attached) {
    view.state.facet(documentFiles)?.opened.emit(attached);
    return;
  }
  if (!address.startsWith("#")) {
    window.open(address, "_blank", "noopener,noreferrer");
    return;
  }
  const place = placeNamed(view.state, idIn(address));
  if (place === undefined) toast(leadsNowhere(idIn(address)));
  else jumpTo(view, place);
}

/** A definition of its label, or a place in this document, or else the link as it is written. */
export function wikiTarget(node: SyntaxNode, source: Source): string {
  const written = source.read(node.from, node.to);
  const [page = ""] = written.slice(2, -2).split("|");
  // A block's `^` is escaped, as `#^` is the address of a footnote.
  const place = page.startsWith("#^")
    ? page.trim().replace("^", "%5E")
    : page.split("#").map(idFor).join("#");
  return definedTarget(node, source) ?? (page.startsWith("#") ? place : written);
}

/**
 * Brackets in brackets that the dialect shows as they are written: `[[R&D]]`, a table's
 * `[[Name\|label]]`, or an embed of anything but an image. In a space they are links.
 */
export function looseWikiLink({ name, from, to }: SyntaxNode, read: Read): string | undefined {
  const around = read(Math.max(0, from - 2), to + 1);
  if (name !== "Link" || embedOf(around) || read(to + 1, to + 2) === "(") return undefined;
  return /(?<!\\)\[\[[^[\]]+\]\]$/.exec(around)?.[0];
}

function addressAt(element: EventTarget | null): string | undefined {
  if (!(element instanceof Element)) return undefined;
  return element.closest<HTMLElement>("[data-href]")?.dataset.href;
}

function linkAtCaret(state: EditorState): { address: string; from: number } | undefined {
  const node = enclosing(state, /^(Link|WikiLink|FootnoteRef)$/) ?? enclosing(state, /^URL$/);
  if (!node) return undefined;
  const { read, labels } = sourceOf(state);
  if (node.name === "FootnoteRef") {
    const key = noteKey(node, read);
    const address = `#^${encodeURIComponent(key)}`;
    return labels().notes.has(key) ? { address, from: node.from } : undefined;
  }
  const target =
    node.name === "Link"
      ? (targetOf(node, read, labels) ?? looseWikiLink(node, read))
      : node.name === "URL"
        ? read(node.from, node.to)
        : wikiTarget(node, sourceOf(state));
  const address = addressFor(state, target ?? "");
  return address ? { address, from: node.from } : undefined;
}

export function followLinkAtCaret(view: EditorView): boolean {
  const link = linkAtCaret(view.state);
  if (link) follow(view, link.address);
  return Boolean(link);
}

const labelFor = (state: EditorState, address: string) =>
  state.facet(neighbours)(address)?.label ??
  `${attachedAt(address) ? "Download" : "Open"} ${address}`;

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
          link.address.startsWith("#^") ? "Go to the footnote" : labelFor(view.state, link.address),
        ),
      };
    };
    return { pos: link.from, create };
  },
  provide: (field) => showTooltip.from(field),
});

/** A plain click on a link places the caret, unless there is nothing to edit. */
const linkEvents = EditorView.domEventHandlers({
  mousedown(event, view) {
    const address = addressAt(event.target);
    const wanted = event.metaKey || event.ctrlKey || view.state.readOnly;
    if (!address || !wanted || event.button !== 0) return false;
    follow(view, address);
    return true;
  },
  keydown({ key, target }, view) {
    const address = key === "Enter" && view.state.readOnly && addressAt(target);
    if (address) follow(view, address);
    return Boolean(address);
  },
});

/** Before the keymap, which takes every Enter. */
export const linkClicks = Prec.highest(linkEvents);
