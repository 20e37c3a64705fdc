// The pictures of pasted HTML whose bytes came with it: in a `data:` address, or as a file beside it.
import { MOST_FILES } from "../attachments/attacher";
import { isImage } from "./references";

/** HTML is read twice: to find its pictures, and once their paths are known. */
export class Pictures {
  readonly files: File[] = [];
  /** For each of the files, once they have been read. */
  paths: string[] = [];
  /** Why some were left out. */
  readonly reasons = new Set<string>();
  private found = new Map<string, number>();

  constructor(
    private beside: File[],
    private whyNot: (file: File) => string | undefined,
    private decoded?: (address: string) => File | undefined,
  ) {}

  /** Undefined leaves the picture to its web address, if it has one. */
  pathOf = (image: Element, file?: File): string | undefined => {
    const address = image.getAttribute("src") ?? "";
    const index = this.found.get(address) ?? this.take(image, address, file);
    this.found.set(address, index);
    return index < 0 ? undefined : (this.paths[index] ?? "attachments/");
  };

  private take(image: Element, address: string, other?: File): number {
    const own = this.decoded?.(address);
    const file = own && isImage(own) ? own : (this.fileFor(image, address) ?? other);
    if (!file) return -1;
    const tooMany = this.files.length >= MOST_FILES && `A paste can bring ${MOST_FILES} pictures.`;
    const reason = this.whyNot(file) ?? tooMany;
    if (!reason) return this.files.push(file) - 1;
    if (!/^https?:/i.test(address)) this.reasons.add(reason.replace(/^It is/, "A picture is"));
    return -1;
  }

  /**
   * Word and spreadsheets offer a picture of all that was selected. So a file stands for an image
   * only if that is all there is, or if the image's address names it.
   */
  private fileFor(image: Element, address: string): File | undefined {
    const images = this.beside.filter(isImage);
    if (images.length === 0) return undefined;
    const { body } = image.ownerDocument;
    const isAll = body.querySelectorAll("img, table").length === 1 && !body.textContent.trim();
    if (isAll && images.length === 1) return images[0];
    if (/^(https?|data):/i.test(address)) return undefined;
    const named = address.replace(/.*[/\\:]/s, "");
    return images.find(({ name }) => [name, encodeURIComponent(name)].includes(named));
  }
}
