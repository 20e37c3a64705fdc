import type { Page } from "../surface/page";
import type { Shortcut } from "../surface/shortcuts";
import { openDialog } from "../ui/dialog";
import { KeyList } from "../ui/keys";

function Keys({ title, shortcuts }: { title: string; shortcuts: Omit<Shortcut, "run">[] }) {
  return (
    <section>
      <h3>{title}</h3>
      <KeyList shortcuts={shortcuts} />
    </section>
  );
}

export function openHelp({ surface }: Page): void {
  openDialog({ title: "Keyboard shortcuts", class: "help", textOnly: true }, () => (
    <>
      <div class="columns">
        {Object.entries(surface.shortcuts).map(([title, group]) => (
          <Keys key={title} title={title} shortcuts={Object.values(group)} />
        ))}
        {surface.spaceShortcuts.length > 0 && (
          <Keys title="In the space" shortcuts={surface.spaceShortcuts} />
        )}
      </div>
      <p class="hint">
        To leave the text from inside a list, a table or code, press Escape and then Tab. In
        Viewing, Tab goes from link to link, and Enter opens one.
      </p>
    </>
  ));
}
