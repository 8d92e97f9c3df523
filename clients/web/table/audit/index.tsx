import "./audit.css";
import { Checking } from "./checking.tsx";
import { Exporting } from "./exporting.tsx";
import { KeptHashes } from "./history.tsx";

export { HistoryWarning } from "./history.tsx";
export { ImportTable } from "./importing.tsx";

export function Audit() {
  return (
    <>
      <Checking />
      <Exporting />
      <KeptHashes />
    </>
  );
}
