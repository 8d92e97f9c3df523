import { signal } from "@preact/signals";
import { Button, Refusal } from "../kit/index.ts";

/** Says how far the work has come, from 0 to 1. It throws once the work is cancelled. */
export type Progress = (share: number) => void;

const CANCELLED = new Error("Cancelled");

/** A cancellable task with a progress bar. It keeps running while its panel is hidden. */
export class Job<T> {
  readonly share = signal<number>();
  readonly result = signal<T>();
  readonly error = signal<Error>();
  #cancelled = false;

  get busy(): boolean {
    return this.share.value !== undefined;
  }

  async run(work: (progress: Progress) => Promise<T>): Promise<void> {
    if (this.busy) return;
    this.#cancelled = false;
    this.result.value = this.error.value = undefined;
    this.share.value = 0;
    try {
      this.result.value = await work((share) => {
        if (this.#cancelled) throw CANCELLED;
        this.share.value = share;
      });
    } catch (fault) {
      if (fault !== CANCELLED) this.error.value = fault as Error;
    }
    this.share.value = undefined;
  }

  cancel = (): void => {
    this.#cancelled = true;
  };
}

export function JobStatus({ job, label }: { job: Job<unknown>; label: string }) {
  if (!job.busy) return <Refusal of={{ error: job.error.value }} />;
  return (
    <div class="job row">
      <progress aria-label={label} value={job.share.value} />
      <Button small onClick={job.cancel}>
        Cancel
      </Button>
    </div>
  );
}
