// Firefox delays each websocket to an address at which some have failed, by up to a minute. It does not delay
// plain requests, so a page waits for the server with those, and dials only once it answers.

const OWN_REFUSAL = "The store is not answering";

/** The health check's address, for a page of the server's own origin. No other may read the answer. */
export function healthUrl(socketUrl: string): string | undefined {
  const { origin } = new URL(socketUrl.replace(/^ws/, "http"));
  return origin === globalThis.location?.origin ? `${origin}/healthz` : undefined;
}

/** Whether dialling is worth a try. A server with part of its store away may still have this table. */
export async function isListening(url: string, signal: AbortSignal): Promise<boolean> {
  try {
    const response = await fetch(url, { cache: "no-store", redirect: "manual", signal });
    return response.status < 500 || (await response.text()).startsWith(OWN_REFUSAL);
  } catch {
    return false;
  }
}
