import "./audit.css";
import { ExportSection } from "./export-section.tsx";
import { LostHistory, SavedHashSection } from "./lost-history.tsx";
import { VerifySection } from "./verify-section.tsx";

export { ImportTable } from "./import-table.tsx";

export function Audit() {
  return (
    <>
      <LostHistory />
      <VerifySection />
      <ExportSection />
      <SavedHashSection />
    </>
  );
}
