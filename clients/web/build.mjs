// Bundles the table page and the Owlbear Rodeo extension into the server's package.
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = dirname(fileURLToPath(import.meta.url));
const page = join(web, "../../server/rollbook_server/page");
const apps = [
  { source: join(web, "table"), target: page },
  { source: join(web, "owlbear"), target: join(page, "owlbear") },
  { source: join(web, "overlay"), target: join(page, "overlay") },
].filter(({ source }) => existsSync(join(source, "main.tsx")));

function bundle({ source, target }) {
  return build({
    entryPoints: { app: join(source, "main.tsx") },
    outdir: target,
    bundle: true,
    splitting: true,
    chunkNames: "[name]-[hash]",
    minify: true,
    format: "esm",
    target: ["es2022", "safari16"],
    write: false,
  });
}

// Everything is bundled before anything is replaced, so a failed build leaves the last good page.
// esbuild has already printed the reason for a failure.
const bundles = await Promise.all(apps.map(bundle)).catch(() => process.exit(1));
rmSync(page, { recursive: true, force: true });
for (const { source, target } of apps) {
  mkdirSync(target, { recursive: true });
  if (existsSync(join(source, "public"))) cpSync(join(source, "public"), target, { recursive: true });
}
for (const { path, contents } of bundles.flatMap(({ outputFiles }) => outputFiles)) {
  // The styles of a part that is loaded later are also in app.css, and only that is linked.
  if (path.endsWith(".css") && basename(path) !== "app.css") continue;
  writeFileSync(path, contents);
}
