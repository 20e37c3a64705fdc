// The Table button, which opens a menu while the caret is in a table.
import type { Command } from "@codemirror/view";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { ADDING, ALIGNING, DELETING, tableMenuWanted } from "../commands/tables";
import { keyLabel } from "../lib/format";
import { cellAt } from "../structure/grid";
import { alignmentOf } from "../structure/tables";
import type { Page } from "../surface/page";
import { IconButton, keepFocus } from "../ui/button";
import { useListener, useSignals } from "../ui/hooks";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";

const LABEL = "Rows and columns";

const placeOf = ({ surface: { view } }: Page) => cellAt(view.state, view.state.selection.main.head);

function Choices({ page }: { page: Page }) {
  const { view } = page.surface;
  const place = placeOf(page);
  const aligned = place && alignmentOf(place.table, place.column);
  const item = (label: string, command: Command, checked?: boolean) => {
    const run = () => {
      view.focus();
      command(view);
    };
    return <MenuItem key={label} label={label} run={run} checked={checked} />;
  };
  return (
    <>
      <MenuGroup>{Object.entries(ADDING).map(([label, run]) => item(label, run))}</MenuGroup>
      <MenuGroup>
        {Object.entries(ALIGNING).map(([side, run]) =>
          item(`Align ${side}`, run, side === aligned),
        )}
      </MenuGroup>
      <MenuGroup>{Object.entries(DELETING).map(([label, run]) => item(label, run))}</MenuGroup>
    </>
  );
}

/** Outside a table it is its child, the button that makes one. */
export function TableTool({ page, children }: { page: Page; children: VNode }) {
  const { updated, configured, shortcuts, mode } = page.surface;
  const inTable = useSignals([updated, configured], () => Boolean(placeOf(page)));
  const holder = useRef<HTMLSpanElement>(null);
  useListener([tableMenuWanted], () => {
    holder.current?.querySelector<HTMLElement>("[popover]")?.showPopover();
  });
  if (!inTable || mode === "viewing") return children;
  const title = `${LABEL} (${keyLabel(shortcuts.Writing.table.key)})`;
  return (
    <span class="table-tool" ref={holder}>
      <Menu
        opener={<IconButton icon="table" label={LABEL} title={title} onMouseDown={keepFocus} />}
      >
        <Choices page={page} />
      </Menu>
    </span>
  );
}
