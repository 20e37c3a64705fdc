// The words of a block as HTML, as the server's export writes them. It needs no page.

import type { SyntaxNode } from "@lezer/common";
import { unescaped } from "../attachments/addresses";
import { escaped } from "../lib/escape";
import { embedOf } from "../markdown/embed";
import { attributesOf, markup } from "../markdown/html";
import { noteKey, targetOf } from "../markdown/labels";
import { definedTarget, htmlOf, idFor, mathsOf, type Source, swapsOf } from "../markdown/shown";
import { unwrapped } from "../markdown/wraps";
import type { Unclosed } from "./unclosed";

const TAGS: Record<string, string> = {
  Emphasis: "em",
  StrongEmphasis: "strong",
  Strikethrough: "del",
};

export function* childrenOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let child = node.firstChild; child; child = child.nextSibling) yield child;
}

/** An image's address waits in `data-src`, so that nothing is fetched until it has been checked. */
const attribute = (name: string, value: string) =>
  ` ${name === "src" ? "data-src" : name}="${escaped(value)}"`;

export class Inline {
  /** The numbers of the footnotes that have been referred to. */
  readonly referred = new Set<number>();
  private inLink = false;

  constructor(
    private source: Source,
    private unclosed: Unclosed,
  ) {}

  /** The part of a node between two positions. A child that lies across either is plain text. */
  words(node: SyntaxNode, from = node.from, to = node.to): string {
    const { read } = this.source;
    let [html, at] = ["", from];
    for (const child of childrenOf(node)) {
      if (child.from < at || child.to > to) continue;
      html += escaped(unwrapped(read, at, child.from)) + this.node(child);
      at = child.to;
    }
    return html + escaped(unwrapped(read, at, Math.max(at, to)));
  }

  /** Each safe tag is written anew, with only its safe attributes. The rest is text. */
  private html(written: string, from: number): string {
    const { closers } = this.unclosed;
    const decoded = (text: string) => text.replace(/&#?\w{1,32};/g, this.source.entity);
    let [html, at] = ["", 0];
    for (const tag of markup(written)) {
      html += escaped(decoded(written.slice(at, tag.from)));
      at = tag.to;
      html += this.closing(closers.get(from + tag.from));
      if (tag.source.startsWith("</")) html += `</${tag.name}>`;
      else if (tag.name) {
        const pairs = [...attributesOf(tag)].map(([name, value]) =>
          attribute(name, decoded(value)),
        );
        html += `<${tag.name}${pairs.join("")}>`;
      }
      if (tag.name === "a") this.inLink = !tag.source.startsWith("</");
    }
    return html + escaped(decoded(written.slice(at)));
  }

  /** A block of HTML, with the closing tags that it lacks. */
  block(node: SyntaxNode): string {
    const html = this.html(htmlOf(node, this.source.read), node.from);
    return html + this.closing(this.unclosed.closers.get(node.to));
  }

  private closing(tags = ""): string {
    if (tags.includes("</a>")) this.inLink = false;
    return tags;
  }

  private tag({ from }: SyntaxNode, written: string): string {
    if (this.unclosed.dropped.has(from)) return "";
    const html = this.html(written.replace(/\n[ \t]*>(?=.)/g, "\n"), from);
    const name = /^<(\w+)/.exec(html)?.[1];
    return html + this.closing(this.unclosed.anchors.has(from) ? `</${name}>` : "");
  }

  private node(node: SyntaxNode): string {
    const { source } = this;
    const { name, from, to } = node;
    const written = source.read(from, to);
    const tag = TAGS[name];
    if (tag) return `<${tag}>${this.words(node)}</${tag}>`;
    switch (name) {
      case "HardBreak":
        return "<br>";
      case "InlineCode":
        return `<code>${escaped(this.code(node))}</code>`;
      case "Maths": {
        const maths = mathsOf(node, source.read).replace(/\n[ \t]*/g, "\n");
        return `<span class="maths-source">${escaped(maths)}</span>`;
      }
      case "Link":
      case "Image":
        return this.link(node);
      case "WikiLink":
        return this.wikiLink(node);
      case "FootnoteRef":
        return this.noteReference(node) ?? escaped(written);
      case "Autolink":
        return this.address(written.slice(1, -1));
      case "URL":
        return this.address(written);
      case "HTMLTag":
      case "Comment":
        return swapsOf(node, source).length ? this.tag(node, written) : escaped(written);
      case "Escape":
        return escaped(written.slice(1));
      default: {
        const [swap] = swapsOf(node, source);
        return escaped(swap ? (swap.text ?? "") : written);
      }
    }
  }

  private code(node: SyntaxNode): string {
    const hidden = [...childrenOf(node), ...swapsOf(node, this.source)];
    let [code, at] = ["", node.from];
    for (const { from, to } of hidden.sort((a, b) => a.from - b.from)) {
      code += this.source.read(at, from);
      at = to;
    }
    return code
      .replace(/\r?\n[ \t]*/g, " ")
      .replace(/^ (.*) $/s, (all, inner) => (inner.trim() ? inner : all));
  }

  private address(written: string): string {
    if (this.inLink) return escaped(written);
    const lead = /^[a-z][a-z\d+.-]+:/i.test(written)
      ? ""
      : /^www\./.test(written)
        ? "http://"
        : "mailto:";
    return `<a${attribute("href", lead + written)}>${escaped(written)}</a>`;
  }

  private link(node: SyntaxNode): string {
    const { read, labels, entity } = this.source;
    const [open, close] = node.getChildren("LinkMark");
    const target = targetOf(node, read, labels);
    const embed = target === undefined && embedOf(read(node.from, node.to));
    if (embed) {
      const width = embed.width ? attribute("width", embed.width) : "";
      return `<img${attribute("alt", embed.alt)}${attribute("src", embed.address)}${width}>`;
    }
    if (!open || !close) return escaped(read(node.from, node.to));
    const outer = this.inLink;
    this.inLink ||= target !== undefined;
    const words = this.words(node, open.to, close.from);
    this.inLink = outer;
    if (target === undefined)
      return (
        escaped(read(node.from, open.to)) +
        words +
        escaped(unescaped(read(close.from, node.to), entity))
      );
    const address = unescaped(target, entity);
    const title = node.getChild("LinkTitle");
    const titled = title
      ? attribute("title", unescaped(read(title.from + 1, title.to - 1), entity))
      : "";
    if (node.name === "Link") return `<a${attribute("href", address)}${titled}>${words}</a>`;
    const alt = words.replace(/<img alt="([^"]*)"[^>]*>|<[^>]*>/g, "$1");
    return `<img alt="${alt}"${attribute("src", address)}${titled}>`;
  }

  private wikiLink(node: SyntaxNode): string {
    const [page = "", alias] = this.source.read(node.from + 2, node.to - 2).split("|");
    const defined = definedTarget(node, this.source);
    const words = escaped(alias ?? page);
    if (defined !== undefined) return `[<a${attribute("href", defined)}>${words}</a>]`;
    if (page.startsWith("#")) return `<a${attribute("href", `#${idFor(page)}`)}>${words}</a>`;
    return `<span class="wiki-link"${attribute("title", page)}>${words}</span>`;
  }

  private noteReference(node: SyntaxNode): string | undefined {
    const number = this.source.labels().notes.get(noteKey(node, this.source.read));
    if (!number) return undefined;
    const id = this.referred.has(number) ? "" : ` id="fnref-${number}"`;
    this.referred.add(number);
    return `<sup><a href="#fn-${number}"${id}>${number}</a></sup>`;
  }
}
