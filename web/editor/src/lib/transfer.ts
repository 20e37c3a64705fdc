// Handing text to the person: the clipboard and downloads.

/** `near` is the button that asked, which gets the focus back. */
export async function copy(text: string, near: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Pages served over plain HTTP have no clipboard API.
    const holder = document.createElement("textarea");
    Object.assign(holder, { className: "visually-hidden", value: text });
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    near.focus();
    return copied;
  }
}

export function downloadAs(content: Blob | string, name: string): void {
  // As plain bytes, a page or a drawing cannot be opened under this origin.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function download(content: Blob | string, title: string, extension: string): void {
  const stem = title.replace(/\.(md|markdown)$/i, "").replace(/[\\/:*?"<>|\p{Cc}]/gu, "-");
  downloadAs(content, `${stem.trim() || "Untitled"}.${extension}`);
}
