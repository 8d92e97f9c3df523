import "./setup.css";
import { isGm, role } from "../kit/index.ts";
import { PicturesSection } from "../pictures/stored.tsx";
import { screens } from "../play/screens.ts";
import { Seats } from "../seats/seats.tsx";
import { Homebrew } from "./homebrew.tsx";
import { Options } from "./options.tsx";
import { Sessions } from "./sessions.tsx";

export function Setup() {
  const { TableSection } = screens();
  return (
    <>
      <Seats />
      <Sessions />
      {TableSection && <TableSection />}
      {isGm.value && <Homebrew />}
      <Options />
      {role.value !== "spectator" && <PicturesSection />}
    </>
  );
}
