// A space's members and links. Each opens every document in it.
import { Access } from "../dialogs/access";
import { openDialog } from "../ui/dialog";
import type { Space } from "./space";

export function openSharing(space: Space): void {
  const { api, role, linkId } = space;
  openDialog({ title: "Share the space", class: "share" }, () => (
    <>
      <p class="hint scope">Links made here open every document and file in this space.</p>
      <Access
        api={api}
        isOwner={role === "owner"}
        inUse={linkId}
        saved={(signal) => space.everythingSent(signal)}
      />
    </>
  ));
}
