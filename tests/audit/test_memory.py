"""These count Python's bytes. tests/benchmarks/audit_memory.py measures whole processes."""

import tracemalloc
from contextlib import contextmanager

from rollbook_clients.cli.transfers import download, upload
from rollbook_domain.audit.verify import verify
from rollbook_server.handlers.files import RereadableFile
from support.long_exports import write_long_export
from support.servers import HOST_KEY


@contextmanager
def noting_the_peak(peaks):
    tracemalloc.start()
    try:
        yield
        peaks.append(tracemalloc.get_traced_memory()[1])
    finally:
        tracemalloc.stop()


def test_verifying_keeps_nothing_of_a_commit(tmp_path):
    peaks = []
    for commits in (500, 500, 2500):  # the first warms the caches
        with write_long_export(tmp_path / "long.jsonl", commits).open("rb") as file, noting_the_peak(peaks):
            assert verify(RereadableFile(file)).header.commits == commits
    assert peaks[2] - peaks[1] < 2000 * 16


async def test_neither_end_of_an_import_or_an_export_holds_the_file(server, tmp_path):
    importing, exporting, sizes = [], [], []
    for commits in (600, 2400):
        path = write_long_export(tmp_path / "long.jsonl", commits, talk="Words. " * 550)
        sizes.append(path.stat().st_size)
        with path.open("rb") as file, noting_the_peak(importing):
            made = await upload(server.url, HOST_KEY, None, RereadableFile(file), lambda _: None)
        with path.open("wb") as file, noting_the_peak(exporting):
            await download(server.url, made["token"], {}, file, lambda _: None)
        assert path.stat().st_size > sizes[-1]
    for short, long in (importing, exporting):
        assert long - short < (sizes[1] - sizes[0]) / 5
