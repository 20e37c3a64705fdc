import { h } from "../lib/dom";
import { type Page, titleOf } from "../page";

export function titleField(page: Page): HTMLElement {
  const { api, connection, surface } = page;
  const known = () => connection.visit?.title ?? "";
  const input = h("input", {
    class: "title",
    dir: "auto",
    "aria-label": "Title",
    placeholder: "Untitled",
    autocomplete: "off",
    onkeydown: (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") input.value = known();
      surface.view.focus();
    },
    onchange: async () => {
      const title = input.value.trim();
      try {
        if (title) await api.send("PUT", "title", { title, by: connection.name });
        else input.value = known();
      } catch (error) {
        surface.actions.failed.emit(error);
      }
    },
  });
  const draw = () => {
    if (document.activeElement !== input) input.value = known();
    document.title = `${titleOf(page)} · coedit`;
  };
  connection.messages.on(({ title }) => {
    if (title === undefined) return;
    connection.remember({ title: title ?? "" });
    draw();
  });
  surface.configured.on(() => {
    input.readOnly = !surface.actions.canEdit;
  });
  input.readOnly = true;
  draw();
  return input;
}
