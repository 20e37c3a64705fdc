// Pasted rich text becomes markdown.
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import Turndown from "turndown";
import { enclosing } from "./formatting";

/** A code editor's clipboard holds coloured spans and none of these; its plain text is better. */
const STRUCTURE = "h1,h2,h3,h4,h5,h6,a[href],b,strong,i,em,s,del,li,table,blockquote,code,img";

const BOLD = /font-weight:\s*(bold|[6-9]00)/;
const styleOf = (node: HTMLElement) => node.getAttribute("style") ?? "";
const wrap = (marker: string, content: string) =>
  content.trim() ? marker + content + marker : content;

function tableOf(service: Turndown, table: HTMLTableElement): string {
  const rows = [...table.rows].map((row) =>
    [...row.cells].map((cell) => service.turndown(cell).replace(/\s+/g, " ").replace(/\|/g, "\\|")),
  );
  const width = Math.max(0, ...rows.map((row) => row.length));
  const write = (row: string[]) =>
    `| ${Array.from({ length: width }, (_, i) => row[i] ?? "").join(" | ")} |`;
  const [head = [], ...body] = rows;
  return `\n\n${[head, Array(width).fill("---"), ...body].map(write).join("\n")}\n\n`;
}

function itemOf(content: string, item: HTMLElement): string {
  const list = item.parentElement;
  const number =
    Number(list?.getAttribute("start") ?? 1) + [...(list?.children ?? [])].indexOf(item);
  const marker = list?.nodeName === "OL" ? `${number}. ` : "- ";
  return `${marker}${content.trim().replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`)}\n`;
}

function converter(): Turndown {
  const service = new Turndown({
    headingStyle: "atx",
    codeBlockStyle: "fenced",
    emDelimiter: "*",
    hr: "---",
  });
  service.remove(["script", "style", "title"]);
  service.addRule("item", { filter: "li", replacement: itemOf });
  service.addRule("strike", { filter: ["s", "del"], replacement: (text) => wrap("~~", text) });
  service.addRule("table", {
    filter: "table",
    replacement: (_text, node) => tableOf(service, node as HTMLTableElement),
  });
  service.addRule("task", {
    filter: (node) => node.matches("li input[type=checkbox]"),
    replacement: (_text, node) => (node.hasAttribute("checked") ? "[x] " : "[ ] "),
  });
  // Word processors mark emphasis with styles, and wrap everything in a <b> that is not bold.
  service.addRule("styled", {
    filter: (node) => node.matches("span[style], b[style]"),
    replacement(text, node) {
      const style = styleOf(node);
      const bold = BOLD.test(style) || (node.nodeName === "B" && !style.includes("font-weight"));
      const slanted = /font-style:\s*italic/.test(style) ? wrap("*", text) : text;
      return bold && !node.closest("h1,h2,h3,h4,h5,h6,th") ? wrap("**", slanted) : slanted;
    },
  });
  return service;
}

const NO_UPLOAD =
  "A markdown document cannot hold an image file. Put it online and write ![](its address).";

/** A pasted or dropped picture would otherwise do nothing, or erase the selection. */
export function noImageFiles(refused: (reason: string) => void): Extension {
  const refuse = (data: DataTransfer | null) => {
    const picture = data?.files[0]?.type.startsWith("image/") && !data.getData("text/plain");
    if (picture) refused(NO_UPLOAD);
    return Boolean(picture);
  };
  return EditorView.domEventHandlers({
    paste: (event) => refuse(event.clipboardData),
    drop: (event) => refuse(event.dataTransfer),
  });
}

export const richPaste = EditorView.domEventHandlers({
  paste(event, view) {
    const html = event.clipboardData?.getData("text/html");
    const { state } = view;
    if (!html || state.readOnly || enclosing(state, /Code|^FrontMatter$/)) return false;
    // A parsed document is inert: it runs no script and loads no image.
    const { body } = new DOMParser().parseFromString(html, "text/html");
    const isAddress = /^https?:\/\/\S+$/.test(event.clipboardData?.getData("text/plain") ?? "");
    if (isAddress || !body.querySelector(STRUCTURE)) return false;
    const markdown = converter().turndown(body).replace(/\r/g, "");
    if (!markdown) return false;
    view.dispatch(state.replaceSelection(markdown), {
      userEvent: "input.paste",
      scrollIntoView: true,
    });
    return true;
  },
});
