// What the text is to a screen reader, and the keys that are left to the browser.
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, ViewPlugin } from "@codemirror/view";

export const WAY_OUT = "Escape, then Tab, leaves the text";

const UNHURRIED_MS = 3_600_000;

/** After Escape, Tab moves the focus. CodeMirror allows two seconds for it; this waits for a key. */
const wayOut = EditorView.domEventObservers({
  keydown({ key }, view) {
    if (key === "Escape") queueMicrotask(() => view.setTabFocusMode(UNHURRIED_MS));
  },
  mousedown: (_event, view) => view.setTabFocusMode(false),
  blur: (_event, view) => view.setTabFocusMode(false),
});

export const writable: Extension = [
  wayOut,
  EditorView.contentAttributes.of({ "aria-description": WAY_OUT }),
];

const SCROLLS = /^(Arrow|Page|Home$|End$)/;

/** No caret shows, so the keys that would move one scroll, as they do on any page. */
const scrollsByKey = ViewPlugin.define(({ scrollDOM, contentDOM }) => {
  const pass = (event: KeyboardEvent) => {
    const inText = contentDOM.contains(event.target as Node);
    if (inText && SCROLLS.test(event.key) && !event.shiftKey) event.stopPropagation();
  };
  scrollDOM.addEventListener("keydown", pass, true);
  return { destroy: () => scrollDOM.removeEventListener("keydown", pass, true) };
});

/** CodeMirror always sets these, and sets them again only when their values change. */
const OF_A_TEXTBOX = { "aria-multiline": "false", "aria-readonly": "false" };

/** A screen reader's keys for headings, links and tables work in a document, not in a text box. */
export const readable: Extension = [
  scrollsByKey,
  Prec.high(EditorView.contentAttributes.of({ role: "document", ...OF_A_TEXTBOX })),
  EditorView.updateListener.of(({ view }) => {
    for (const name in OF_A_TEXTBOX) view.contentDOM.removeAttribute(name);
  }),
];
