"""Character files and homebrew packs in JSON, TOML or YAML, to and from plain data. No I/O."""

from rollbook_events.documents.formats import Format, read_document, write_document
from rollbook_events.documents.places import line_in
from rollbook_events.documents.text import MAX_DOCUMENT_BYTES, clean_source

__all__ = ["MAX_DOCUMENT_BYTES", "Format", "clean_source", "line_in", "read_document", "write_document"]
