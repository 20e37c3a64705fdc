import { keyLabel } from "../lib/format";

/** Each `key` is a CodeMirror key name. */
export function KeyList({ shortcuts }: { shortcuts: { label: string; key: string }[] }) {
  return (
    <dl class="keys">
      {shortcuts.map(({ label, key }) => (
        <div key={key}>
          <dt>{label}</dt>
          <dd>
            <kbd>{keyLabel(key)}</kbd>
          </dd>
        </div>
      ))}
    </dl>
  );
}
