import { randomId } from "./calls.ts";
import { RollbookError } from "./errors.ts";
import type { CreatedFrame, HostCalls, ServerFrame } from "./protocol.ts";
import { openSocket, pack, socketUrl } from "./socket.ts";

const TIMEOUT_MS = 60_000;

/** One frame and its answer. It is never resent: a second `create` would make a second table. */
function exchange(url: string, frame: object): Promise<ServerFrame> {
  return new Promise((resolve, reject) => {
    const packed = pack(frame);
    const finish = (answer: ServerFrame) => {
      clearTimeout(timer);
      socket.close();
      if (answer.type === "error") reject(new RollbookError(answer));
      else resolve(answer);
    };
    const lost = () => finish({ type: "error", code: "unavailable", message: "The server did not answer" });
    const socket = openSocket(socketUrl(url), { opened: () => socket.send(packed), received: finish, lost });
    const timer = setTimeout(lost, TIMEOUT_MS);
  });
}

/** Make a table. The answer holds the GM's token. */
export async function createTable(
  url: string,
  table: { key: string; name: string; system: string; demo?: boolean },
): Promise<CreatedFrame> {
  return (await exchange(url, { type: "create", ...table })) as CreatedFrame;
}

/** Ask for something that needs the host key and no seat. */
export async function hostCall<N extends keyof HostCalls>(
  url: string,
  key: string,
  name: N,
  args: HostCalls[N]["args"],
): Promise<HostCalls[N]["result"]> {
  const answer = await exchange(url, { type: "host", id: randomId(), key, name, args });
  return (answer as { result: unknown }).result as HostCalls[N]["result"];
}
