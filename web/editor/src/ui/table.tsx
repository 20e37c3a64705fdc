import type { ComponentChildren } from "preact";

type Cell<Row> = (row: Row) => ComponentChildren;

export interface TableProps<Row> {
  title: string;
  rows: Row[];
  /** A row keeps its nodes while this stays the same, and so the reader's selection and focus. */
  keyOf: (row: Row) => string;
  /** By heading. One that is `false` is left out. */
  columns: Record<string, Cell<Row> | false>;
  /** What it says in place of no rows. */
  empty: string;
}

/** It scrolls in a frame. On a phone each row is a card. */
export function Table<Row>({ title, rows, keyOf, columns, empty }: TableProps<Row>) {
  const shown = Object.entries(columns).flatMap(([name, cell]) => (cell ? { name, cell } : []));
  return (
    <section class="table" aria-label={title} tabIndex={0}>
      {rows.length === 0 ? (
        <p>{empty}</p>
      ) : (
        <table aria-label={title}>
          <thead>
            <tr>
              {shown.map(({ name }) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={keyOf(row)}>
                {shown.map(({ name, cell }) => (
                  <td key={name} data-label={name}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}
