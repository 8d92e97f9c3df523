// Catching the eye or ear of someone who is not looking: the tab's title, a chime, a notification.
import { computed, effect, signal, untracked } from "@preact/signals";
import { client, liveView, seated } from "../kit/index.ts";
import { readStorage, writeStorage } from "../session/storage.ts";
import { waiting } from "./waiting.ts";

function preference(name: string, usual: boolean) {
  const chosen = signal((readStorage("local", name) ?? String(usual)) === "true");
  const set = (value: boolean) => {
    chosen.value = value;
    writeStorage("local", name, String(value));
  };
  return { chosen, set };
}

export const sound = preference("sound", true);
export const notifications = preference("notifications", false);
/** Browsers offer them only over https, or on localhost. */
export const canNotify = isSecureContext && "Notification" in window;

const isAway = (): boolean => document.hidden || !document.hasFocus();
const whispered = signal(false);
let speaker: AudioContext | undefined;
let shown: Notification | undefined;

export function chime(): void {
  speaker ??= new AudioContext();
  const { currentTime, destination } = speaker;
  for (const [index, frequency] of [660, 880].entries()) {
    const start = currentTime + index * 0.14;
    const [tone, volume] = [
      new OscillatorNode(speaker, { frequency }),
      new GainNode(speaker, { gain: 0.15 }),
    ];
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(destination);
    tone.start(start);
    tone.stop(start + 0.8);
  }
}

function announce(words: string): void {
  // Before the first tap a browser holds sound back, and would play it all then.
  if (sound.chosen.value && speaker?.state === "running") chime();
  if (!notifications.chosen.value || !canNotify || Notification.permission !== "granted" || !isAway()) return;
  try {
    shown?.close();
    shown = new Notification(words, { body: liveView.value.table.name, icon: "/icons/192.png" });
    shown.onclick = () => focus();
  } catch {} // A phone shows them only for a service worker. Its sleeping page would hear nothing anyway.
}

function listenForWhispers(): () => void {
  return client().on("commit", ({ seat, events }) => {
    const whisper = events.some((event) => event.type === "Said" && event.audience?.includes(client().seat));
    if (!whisper || seat === client().seat || !isAway()) return;
    whispered.value = true;
    announce("You have a whisper");
  });
}

export function callAttention(): void {
  const wakeSpeaker = () => {
    if (!sound.chosen.value) return;
    speaker ??= new AudioContext();
    speaker.resume().catch(() => {});
  };
  addEventListener("click", wakeSpeaker);
  addEventListener("keyup", wakeSpeaker);
  addEventListener("focus", () => {
    whispered.value = false;
    shown?.close();
  });
  effect(() => (seated.value ? listenForWhispers() : undefined));
  effect(() => {
    if (!seated.value) return;
    const now = waiting.value;
    const news = now?.urgent || !whispered.value ? now?.words : "A whisper";
    document.title = `${news ? `${news} · ` : ""}${liveView.value.table.name} · Rollbook`;
  });
  const urgent = computed(() => (waiting.value?.urgent ? waiting.value.key : undefined));
  effect(() => {
    if (!urgent.value) return shown?.close();
    // A GM who is looking has most of the turns, and needs no chime for each.
    untracked(() => (client().role !== "gm" || isAway()) && announce(waiting.value?.words ?? ""));
  });
}
