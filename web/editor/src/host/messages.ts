// The page around this frame. Only a parent from a listed origin is told anything, or heard.

export type ToHost =
  | { type: "coedit:pass-wanted" }
  | { type: "coedit:pass-ended" }
  | { type: "coedit:title"; title: string; slug: string | null }
  | { type: "coedit:state"; state: string; unsaved: boolean };

const listed = (document.documentElement.dataset.hosts ?? "")
  .split(" ")
  .filter(Boolean)
  .map((origin) => (origin === "'self'" ? location.origin : origin));

export function tell(message: ToHost): void {
  if (parent === window) return;
  // A message for another origin is dropped, but with an error in the host's console.
  const known = listed.filter((origin) => origin === location.ancestorOrigins?.[0]);
  for (const origin of new Set(known.length > 0 ? known : listed))
    parent.postMessage(message, origin);
}

/** Gives the text in that field of each such message. */
export function hear(type: string, field: string, listener: (value: string) => void): void {
  addEventListener("message", ({ source, origin, data }) => {
    if (parent === window || source !== parent || !listed.includes(origin)) return;
    if (data?.type === type && typeof data[field] === "string") listener(data[field]);
  });
}
