// A double click or a second Enter is one wish. By the time that the second half comes, the first
// may have closed a dialog or removed a card, and it would land on whatever is there now.
// Importing this guards the whole page.

const DOUBLE_PRESS_MS = 500;

/** Where a second press means "again": the text, Find, menu openers, and controls that say so. */
const REPEATABLE = ".cm-content, .cm-panel, [popovertarget], [data-repeats]";

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isOneOff({ target }: Event, controls: string): boolean {
  return target instanceof Element && !!target.closest(controls) && !target.closest(REPEATABLE);
}

function ignoreRepeatedClicks(): void {
  let onButton = false;
  const check = (event: MouseEvent) => {
    if (event.detail === 1 && event.type === "mousedown") onButton = isOneOff(event, "button");
    else if (event.detail > 1 && onButton) swallow(event);
  };
  for (const type of ["mousedown", "click", "dblclick"] as const)
    addEventListener(type, check, true);
}

function ignoreRepeatedKeys(): void {
  let enteredAt: number | undefined;
  const check = (event: KeyboardEvent) => {
    const { key, repeat, timeStamp, altKey, ctrlKey, metaKey } = event;
    // Held down, the keys that settle a card would settle one after another, unread.
    if (repeat && altKey && (ctrlKey || metaKey) && ["Enter", "Backspace"].includes(key))
      swallow(event);
    else if (key !== "Enter" || event.shiftKey || event.isComposing) enteredAt = undefined;
    // Opening a menu does no harm.
    else if (event.target instanceof Element && event.target.matches("[popovertarget]")) return;
    else if (enteredAt !== undefined && (repeat || timeStamp - enteredAt < DOUBLE_PRESS_MS))
      swallow(event);
    else enteredAt = isOneOff(event, "button, input, textarea") ? timeStamp : undefined;
  };
  addEventListener("keydown", check, true);
  for (const type of ["pointerdown", "input"])
    addEventListener(type, () => (enteredAt = undefined), true);
}

ignoreRepeatedClicks();
ignoreRepeatedKeys();
