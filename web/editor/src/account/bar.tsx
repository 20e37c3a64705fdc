// The top of the home page and of the settings: who is signed in.
import type { Me } from "../lib/account";
import type { Api } from "../lib/api";
import type { Queue } from "../queue/queue";
import { Button } from "../ui/button";
import { Icon } from "../ui/icon";
import { Menu, MenuGroup, MenuItem } from "../ui/menu";
import { Avatar } from "../ui/person";
import { useAction } from "../ui/requests";
import { signOut } from "./leaving";

export function Bar({ me, server, queue }: { me: Me; server: Api; queue: Queue }) {
  const leaving = useAction();
  const go = (path: string) => () => location.assign(new URL(path, server.root));
  const opener = (
    <Button kind="quiet" aria-label={`Signed in as ${me.name}`}>
      <Avatar {...me} />
      <bdi>{me.name}</bdi>
      <Icon name="down" />
    </Button>
  );
  return (
    <header class="account-bar">
      <a href={server.root.href}>coedit</a>
      <Menu opener={opener}>
        <MenuGroup>
          <MenuItem label="Settings" run={go("account")} />
          {me.admin && <MenuItem label="People and agents" run={go("account#people")} />}
        </MenuGroup>
        <MenuGroup>
          <MenuItem label="Sign out" run={() => signOut(server, queue, leaving)} />
        </MenuGroup>
      </Menu>
    </header>
  );
}
