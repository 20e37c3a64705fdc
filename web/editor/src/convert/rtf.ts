// Word's HTML names its pictures by files on the disk. Their bytes are in the RTF beside it.

export interface Picture {
  file: File;
  /** The bytes are those of the whole picture, with what was cut off. */
  cropped: boolean;
  turned: boolean;
}

interface Shape {
  /** As in the HTML: "i1025" is in a line of text, and "s1025" floats. */
  id?: string;
  cropped?: boolean;
  turned?: boolean;
  data?: { type: string; hex: string };
}

interface Group {
  name?: string;
  skipped?: boolean;
  shape?: Shape;
  /** The picture whose own group this is. */
  data?: Shape["data"];
}

const TOKEN = /\\([a-z]+)(-?\d+)? ?|\\.|[{}]|[^\\{}]+/gis;
/** Copies for older readers, and pictures that are no part of the text. */
const SKIPPED = /^(nonshppict|shprslt|listpicture|mmathPict|(header|footer)[lrf]?)$/;
const TYPES: Record<string, string> = { pngblip: "png", jpegblip: "jpeg" };

function fileOf({ type, hex }: NonNullable<Shape["data"]>): File | undefined {
  const digits = hex.replace(/\s+/g, "");
  if (!type || !digits || digits.length % 2 || /[^\da-f]/i.test(digits)) return undefined;
  const digit = (at: number) => {
    const code = digits.charCodeAt(at);
    return (code & 15) + (code > 64 ? 9 : 0);
  };
  const bytes = new Uint8Array(digits.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = digit(2 * at) * 16 + digit(2 * at + 1);
  return new File([bytes], `image.${type}`, { type: `image/${type}` });
}

function shapesIn(rtf: string): Shape[] {
  const [shapes, outer]: [Shape[], Group[]] = [[], []];
  let group: Group = {};
  let property = "";
  for (const [token, word, number] of rtf.matchAll(TOKEN)) {
    const { shape, skipped, data } = group;
    if (token === "{") {
      outer.push(group);
      group = { shape, skipped };
    } else if (token === "}") group = outer.pop() ?? {};
    else if (skipped) continue;
    else if (word) {
      group.name ??= word;
      const floats = word === "pict" && outer.at(-1)?.name === "sv";
      if (SKIPPED.test(word)) group.skipped = true;
      else if (word === "shp" || word === "shpgrp" || (word === "pict" && !floats)) {
        group.shape = {};
        shapes.push(group.shape);
      }
      if (word === "pict" && group.shape && (!floats || property === "pib"))
        group.data = group.shape.data = { type: "", hex: "" };
      if (data && Object.hasOwn(TYPES, word)) data.type = TYPES[word] ?? "";
      if (shape && word === "shplid") shape.id ??= (group.name === "picprop" ? "i" : "s") + number;
      if (shape && word.startsWith("piccrop")) shape.cropped ||= Number(number) > 0;
    } else if (data) data.hex += token;
    else if (group.name === "sn") property = token.trim();
    else if (group.name === "sv" && shape) {
      shape.cropped ||= property.startsWith("cropFrom") && Number(token) > 0;
      shape.turned ||= /^(rotation|fFlip[HV])$/.test(property) && Boolean(Number(token));
    }
  }
  return shapes;
}

/** Finds a PNG or a JPEG by its shape's id. The RTF is read only if a picture is asked for. */
export function picturesIn(rtf: string): (id: string) => Picture | undefined {
  let shapes: Shape[] | undefined;
  return (id) => {
    shapes ??= shapesIn(rtf);
    // No picture is better than another one.
    const [only, other] = shapes.filter((shape) => shape.id === id);
    const file = only?.data && !other ? fileOf(only.data) : undefined;
    return file && { file, cropped: Boolean(only?.cropped), turned: Boolean(only?.turned) };
  };
}
