"""Code that imports `rollbook-client`, made into one file against the client in this checkout."""

import runpy
import subprocess
from pathlib import Path

WEB = Path(__file__).parents[2] / "clients" / "web"


def bundle(source, target, *flags):
    esbuild = WEB / "node_modules/.bin/esbuild"
    if not esbuild.exists():
        runpy.run_path(str(WEB / "toolchain.py"))["run_script"]("build")
    alias = "--alias:rollbook-client=./client/src/index.ts"
    subprocess.run([esbuild, source, "--bundle", alias, f"--outfile={target}", *flags], cwd=WEB, check=True)
    return target
