// usage: drive.mjs PLAN.json   Tables of 5 seats, one attack in flight at each, timed until the last seat has it.
// Prints a JSON line as each phase of the plan ends.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { adapters } from "./adapters.mjs";

const SEATS = 5;
const CHARACTERS = 12;
const plan = JSON.parse(readFileSync(process.argv[2], "utf8"));

/** Time on a CPU, of every thread, in microseconds. */
function cpuUs(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const ns = threads.map((id) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"), 10),
  );
  return ns.reduce((a, b) => a + b, 0) / 1000;
}

const rssMb = (pid) => readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1] / 1024;

class Table {
  seq = 0;
  seats = [];

  async open(name) {
    for (let seat = 0; seat < SEATS; seat++) {
      const updated = () => --this.waiting === 0 && this.done();
      this.seats.push(await adapters[plan.adapter](plan.port, name, seat, updated));
    }
    return this;
  }

  attack() {
    return new Promise((done) => {
      this.done = done;
      this.waiting = SEATS;
      this.seats[this.seq % SEATS].attack(this.seq, this.seq % CHARACTERS);
      this.seq++;
    });
  }

  close() {
    for (const seat of this.seats) {
      if (seat.seen() !== this.seq) throw new Error(`a seat has ${seat.seen()} updates of ${this.seq}`);
      seat.close();
    }
  }
}

/** With a `rate`, tables think for random times that add up to about that many commands a second. */
async function drive(tables, { seconds, rate }) {
  const pauseMs = rate ? (1000 * tables.length) / rate : 0;
  const before = plan.pids.map(cpuUs);
  const latencies = [];
  const start = performance.now();
  const end = start + seconds * 1000;
  async function play(table) {
    for (let first = true; ; first = false) {
      // The first wait is drawn as if the table had been playing all along.
      const wait = 2 * pauseMs * (first ? 1 - Math.sqrt(Math.random()) : Math.random());
      if (performance.now() + wait >= end) return sleep(Math.max(0, end - performance.now()));
      if (wait) await sleep(wait);
      const sent = performance.now();
      await table.attack();
      latencies.push(performance.now() - sent);
    }
  }
  await Promise.all(tables.map(play));
  const count = latencies.length;
  latencies.sort((a, b) => a - b);
  return {
    per_s: (1000 * count) / (performance.now() - start),
    cpu_us: plan.pids.map((pid, n) => (cpuUs(pid) - before[n]) / count),
    p50_ms: latencies[Math.floor(count * 0.5)],
    p99_ms: latencies[Math.floor(count * 0.99)],
    rss_mb: rssMb(plan.pids[0]),
  };
}

const tables = [];
for (const name of plan.tables) tables.push(await new Table().open(name));
for (const phase of plan.phases) console.log(JSON.stringify(await drive(tables, phase)));
await sleep(200);
for (const table of tables) table.close();
process.exit(0);
