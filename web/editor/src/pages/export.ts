// What the server runs for its HTML export, in QuickJS. See web/coedit/api/typesetting.py.
import { CODE_LANGUAGES, colouredCode } from "../syntax/code";
import * as temml from "../syntax/temml";
import { faultOf, optionsFor, texOf } from "../syntax/tex";

function draw(kind: "maths" | "code", [source = "", language = ""]: string[]) {
  if (kind === "code") return { html: colouredCode(source, language) };
  try {
    const tex = texOf(source);
    return { html: temml.renderToString(tex, optionsFor(tex, source.startsWith("$$"))) };
  } catch (error) {
    // The message may cut a character in two.
    return { fault: faultOf(error).replace(/\p{Cs}/gu, "") };
  }
}

for (const language of CODE_LANGUAGES) void language.load();
Object.assign(globalThis, { draw });
