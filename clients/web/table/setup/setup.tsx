import "./setup.css";
import { isGm } from "../kit/index.ts";
import { Seats } from "../seats/seats.tsx";
import { Homebrew } from "./homebrew.tsx";
import { Options } from "./options.tsx";
import { Sessions } from "./sessions.tsx";

export function Setup() {
  return (
    <>
      <Seats />
      <Sessions />
      {isGm.value && <Homebrew />}
      <Options />
    </>
  );
}
