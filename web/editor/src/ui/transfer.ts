// Handing text to the person: the clipboard and downloads.
import { button, h } from "../lib/dom";

async function copy(text: string, near: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    const holder = h("textarea", { class: "visually-hidden" }, text);
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    near.focus();
    return copied;
  }
}

export function copyButton(text: () => string, label = "Copy"): HTMLButtonElement {
  const element = button(label, async () => {
    element.textContent = (await copy(text(), element)) ? "Copied" : "Could not copy";
    setTimeout(() => element.replaceChildren(label), 2000);
  });
  return element;
}

export function download(content: Blob | string, title: string, extension: string): void {
  const stem = title.replace(/\.(md|markdown)$/i, "").replace(/[\\/:*?"<>|\p{Cc}]/gu, "-");
  // As plain bytes, an exported page cannot be opened under this origin.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: `${stem.trim() || "Untitled"}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
