const PATHS = {
  alert: "M12 4l9 16H3zM12 10v4M12 17v.01",
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zM12 6v14",
  bookmark: "M7 4h10v17l-5-4-5 4z",
  check: "M5 13l4 4L19 7",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  dice: "M12 2.5l8.5 4.8v9.4L12 21.5l-8.5-4.8V7.3zM12 7l5 8.5H7zM12 2.5V7M20.5 16.7L17 15.5M3.5 16.7L7 15.5",
  down: "M6 9l6 6 6-6",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  filter: "M4 6h16M7 12h10M10 18h4",
  fork: "M7 3v18M17 3v4c0 5-10 4-10 9",
  forward: "M9 5l7 7-7 7",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  grid: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  heart: "M12 20S4 15 4 9.5A4.3 4.3 0 0112 7.5a4.3 4.3 0 018 2C20 15 12 20 12 20z",
  hidden:
    "M3 3l18 18M10 5.2C17 4 22 12 22 12s-1 1.7-2.8 3.4M6.3 7C3.6 9.2 2 12 2 12s4 7 10 7c1.5 0 2.9-.4 4.1-1",
  history: "M4 12a8 8 0 102.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  link: "M10 14a4 4 0 005.7 0l3.5-3.5a4 4 0 00-5.7-5.7L12 6.3M14 10a4 4 0 00-5.7 0l-3.5 3.5a4 4 0 005.7 5.7l1.5-1.5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  minus: "M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  more: "M5 11a1 1 0 100 2 1 1 0 000-2zM12 11a1 1 0 100 2 1 1 0 000-2zM19 11a1 1 0 100 2 1 1 0 000-2z",
  pack: "M4 8l8-4 8 4v9l-8 4-8-4zM4 8l8 4 8-4M12 12v9",
  page: "M6 3h9l4 4v14H6zM14 3v5h5M9 12.5h7M9 16.5h7",
  pause: "M8 5v14M16 5v14",
  people:
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2 20c0-8 14-8 14 0M16 4.5a3.3 3.3 0 010 6M18.5 14.5c2 1 3.5 2.8 3.5 5.5",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c0-8 16-8 16 0",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9v.01",
  ping: "M12 21s-7-6.5-7-11a7 7 0 0114 0c0 4.5-7 11-7 11zM12 8a2 2 0 100 4 2 2 0 000-4z",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h2",
  rewind: "M11 6l-8 6 8 6zM21 6l-8 6 8 6z",
  ruler: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L21 21",
  send: "M21 3L3 10.5l7 3.5 3.5 7zM21 3L10 14",
  shield: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  swords: "M4 4h3l11 11-3 3L4 7zM13 20l7-7M17 17l4 4M20 4h-3l-4 4M20 4v3l-4 4M4 13l7 7M7 17l-4 4",
  target: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5l-5 5 5 5M4 10h10a5 5 0 010 10h-2",
  up: "M6 15l6-6 6 6",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
