import { Badge, humanize, Notice, pluralize, Select, type TableTried } from "../kit/index.ts";

const ROWS_SHOWN = 50;

/** A word of two letters stands for something, as DT and XP do. */
const inWords = (name: string) => humanize(name.replace(/^[a-z]{2}\b/, (short) => short.toUpperCase()));

/** Its telling part comes first, since a narrow menu cuts off the rest: "Damage (weapon)". */
function fieldLabel(field: string): string {
  const [outer = "", ...inner] = field.split(".");
  return inner.length > 0 ? `${inWords(inner.join(" "))} (${outer})` : inWords(outer);
}

const headingOf = ({ headings }: TableTried, place: number) => headings[place] || `Column ${place + 1}`;

export function ColumnChoices(props: {
  table: TableTried;
  fields: readonly string[];
  columns: readonly string[];
  onChange(place: number, field: string): void;
}) {
  const { table, columns } = props;
  const fields = [...new Set([...props.fields, ...table.columns])].filter(Boolean);
  const options = [["", "Leave it out"] as const, ...fields.map((each) => [each, fieldLabel(each)] as const)];
  const leftOut = columns.flatMap((field, place) =>
    !field && table.rows.some(({ cells }) => cells[place]) ? [headingOf(table, place)] : [],
  );
  return (
    <>
      <h3>What each column holds</h3>
      <div class="column-choices">
        {columns.map((field, place) => (
          <Select
            key={place}
            label={headingOf(table, place)}
            options={options}
            value={field}
            onChange={(to) => props.onChange(place, to)}
          />
        ))}
      </div>
      {leftOut.length > 0 && <Notice icon="alert">Left out: {leftOut.join(", ")}.</Notice>}
    </>
  );
}

export function RowsTried({ table }: { table: TableTried }) {
  const bad = table.rows.filter(({ fault }) => fault);
  const faults = [
    ...table.faults,
    ...bad.map(({ row, name, fault }) => `Row ${row}${name && ` (${name})`}: ${fault}`),
  ];
  const kept = table.columns.flatMap((field, place) => (field ? [{ field, place }] : []));
  return (
    <>
      {faults.length > 0 && (
        <Notice tone="bad" icon="alert">
          <div role="alert" class="grow">
            <b>
              Mend {bad.length ? pluralize(bad.length, "row") : "the columns"}. Until then nothing is loaded.
            </b>
            <ul>
              {faults.map((fault) => (
                <li key={fault}>{fault}</li>
              ))}
            </ul>
          </div>
        </Notice>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard */}
      <section class="rows-tried" aria-label="Preview" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Row</th>
              {kept.map(({ field, place }) => (
                <th key={place}>{fieldLabel(field)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, ROWS_SHOWN).map(({ row, cells, changes, fault }) => (
              <tr key={row} class={fault ? "bad-row" : undefined}>
                <td>
                  {row} {changes && !fault && <Badge tone="gold">changes one</Badge>}
                </td>
                {kept.map(({ place }) => (
                  <td key={place}>{cells[place]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {table.rows.length > ROWS_SHOWN && <p class="hint">And {table.rows.length - ROWS_SHOWN} more.</p>}
    </>
  );
}
