import "./audit.css";
import { Checking } from "./checking.tsx";
import { Exporting } from "./exporting.tsx";
import { KeptHashes, LostHistory } from "./history.tsx";

export { ImportTable } from "./importing.tsx";

export function Audit() {
  return (
    <>
      <LostHistory />
      <Checking />
      <Exporting />
      <KeptHashes />
    </>
  );
}
