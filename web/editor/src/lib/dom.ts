// Building elements. Strings only ever become text nodes or attribute values, never markup.

export type Child = Node | string | false | null | undefined;

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void;
};
type Attributes = Listeners & Record<string, unknown>;

/** An attribute that is `false` or `undefined` is left out, and so is such a child. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value as EventListener);
    } else if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** Leaves an unchanged text alone, so that a screen reader does not announce it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(label: string, onclick: () => void, kind = ""): HTMLButtonElement {
  return h("button", { type: "button", class: `button ${kind}`, onclick }, label);
}

export function select<Value extends string>(
  label: string,
  options: [value: Value, text: string][],
  chosen: Value,
): HTMLSelectElement {
  return h(
    "select",
    { "aria-label": label },
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
}

export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

export function form(className: string, submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: className, onsubmit }, ...children);
}

export function submitButton(label: string): HTMLButtonElement {
  return h("button", { class: "button primary" }, label);
}
