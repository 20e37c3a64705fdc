// A pasted address would hand the whole space to anyone who can read one document of it.
import { toast } from "../ui/toast";
import type { Space } from "./space";

const stripped = (token: string, text: string) =>
  token ? text.replaceAll(`?token=${token}&`, "?").replaceAll(`?token=${token}`, "") : text;

export function withoutToken({ api: { token } }: Space, pasted: string): string {
  const rest = stripped(token, pasted);
  if (rest !== pasted) toast("The space's token was left out of the pasted link.");
  return rest;
}

/** Comments, the title and every other field, before the field's own listener reads it. */
export function keepTokenFromFields(space: Space): void {
  const strip = ({ target }: Event) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    const { value, selectionEnd } = target;
    const rest = withoutToken(space, value);
    if (rest === value) return;
    const caret = stripped(space.api.token, value.slice(0, selectionEnd ?? undefined)).length;
    target.value = rest;
    target.setSelectionRange(caret, caret);
  };
  addEventListener("input", strip, { capture: true });
}
