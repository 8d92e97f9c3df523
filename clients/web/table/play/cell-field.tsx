import { Stepper } from "../kit/index.ts";

/** A cell by its numbers, as the log gives them. It is for amending: in play, a cell is tapped. */
export function CellField({ value, onChange }: { value: number[]; onChange(cell: number[]): void }) {
  const [column = 0, row = 0] = value;
  return (
    <div class="columns">
      <Stepper label="Column" min={0} value={column} onChange={(to) => onChange([to, row])} />
      <Stepper label="Row" min={0} value={row} onChange={(to) => onChange([column, to])} />
    </div>
  );
}
