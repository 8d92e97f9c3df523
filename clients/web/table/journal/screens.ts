import "./journal.css";

export { Contents } from "./contents.tsx";
export { EncounterNotes, Reader } from "./reader.tsx";
