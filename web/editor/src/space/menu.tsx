// What can be done to the space as a whole.
import { forgetSpace } from "../lib/spaces";
import { IconButton } from "../ui/button";
import { ask } from "../ui/dialog";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { exportSpace } from "./downloads";
import { openImport } from "./importing";
import { askForDocument, askToAdopt } from "./new";
import { openSharing } from "./sharing";
import type { Space } from "./space";
import { openTrash } from "./trash";

const MAX_NAME_LENGTH = 500;

function askForName(space: Space): void {
  ask({
    title: "Rename the space",
    text: "Its links stay the same.",
    confirm: "Rename",
    doing: "Renaming the space",
    input: { label: "Name", value: space.name, maxLength: MAX_NAME_LENGTH },
    action: async (name, attempt) => {
      await attempt.send(space.api, "PUT", "name", { name: name.trim() }, "The space was renamed.");
      await space.readStanding();
    },
  });
}

function askToErase(space: Space): void {
  ask({
    title: `Delete “${space.name}”?`,
    text: "All of its documents and files are erased, with their comments and history. This cannot be undone.",
    confirm: "Delete the space",
    doing: "Deleting the space",
    input: { label: "Type its name to confirm" },
    action: async (name, attempt) => {
      if (name.trim() !== space.name.trim()) throw new Error("That is not the name of this space.");
      await attempt.send(space.api, "DELETE", "", {}, "The space was deleted.");
      forgetSpace(space.id);
      location.assign(space.api.root);
    },
  });
}

function Items({ space }: { space: Space }) {
  return (
    <>
      {space.canEdit && (
        <MenuGroup>
          <MenuItem label="New document" run={() => askForDocument(space)} />
          <MenuItem label="Import a folder or a zip" run={() => openImport(space)} />
          {space.canShare && <MenuItem label="Move a document in" run={() => askToAdopt(space)} />}
        </MenuGroup>
      )}
      <MenuGroup>
        {space.canShare && <MenuItem label="Share the space" run={() => openSharing(space)} />}
        <MenuItem label="Export as a zip" run={() => exportSpace(space)} />
        <MenuItem label="Trash" run={() => openTrash(space)} />
      </MenuGroup>
      {space.canEdit && (
        <MenuGroup>
          <MenuItem label="Rename the space" run={() => askForName(space)} />
          {space.role === "owner" && space.canShare && (
            <MenuItem label="Delete the space" run={() => askToErase(space)} />
          )}
        </MenuGroup>
      )}
    </>
  );
}

export function SpaceMenu({ space }: { space: Space }) {
  return (
    <Menu opener={<IconButton icon="more" label="Space menu" hidden={!space.role} />}>
      <Items space={space} />
    </Menu>
  );
}
