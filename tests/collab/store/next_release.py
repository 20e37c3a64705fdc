"""`python next_release.py COMMAND` is a coedit with three more migrations.

If there is a file `hold` in the working folder, it stops halfway through the last of them, makes
the file `halfway`, and goes on once `hold` is gone.
"""

import asyncio
from pathlib import Path

from coedit_collab.store import migrations, tables
from coedit_collab.store.changes import Statement


async def add_columns(store):
    await store.run("ALTER TABLE documents ADD COLUMN colour TEXT NOT NULL DEFAULT 'blue'")
    await store.run("ALTER TABLE set_aside ADD COLUMN note TEXT NOT NULL DEFAULT 'none'")


def add_stars(binary):
    async def migrate(store):
        columns = f"slug TEXT NOT NULL, id TEXT NOT NULL, data {binary} NOT NULL"
        await store.run(f"CREATE TABLE stars ({columns}, PRIMARY KEY (slug, id))")

    return migrate


def renamed(name):
    """To do it twice would show."""
    return name and f"Kept: {name}"


async def rename_versions(store):
    for slug, version, name in await store.fetch("SELECT slug, id, name FROM versions"):
        update = "UPDATE versions SET name = $3 WHERE slug = $1 AND id = $2"
        await store.write([Statement(update, (slug, version, renamed(name)))])
        while name and Path("hold").exists():
            Path("halfway").touch()
            await asyncio.sleep(0.01)


def rename_in_backup(record):
    return record | {"name": renamed(record["name"])} if record["record"] == "version" else record


if __name__ == "__main__":
    migrations.MIGRATIONS += [
        migrations.Migration(add_columns, add_columns),
        migrations.Migration(add_stars("BLOB"), add_stars("BYTEA")),
        migrations.Migration(rename_versions, rename_versions, rename_in_backup),
    ]
    stars = tables.Table("stars", ["slug", "id", "data"], record="star", binary=True)
    tables.SET_ASIDE.columns.append("note")
    tables.TABLES += (stars,)
    tables.BY_RECORD["star"] = stars

    from coedit.cli import main  # only now, since modules read the registry as they load

    main()
