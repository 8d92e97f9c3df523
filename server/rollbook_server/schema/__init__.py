"""The protocol as one JSON Schema, made from the classes that the server itself reads and sends."""

from rollbook_server.schema.protocol import protocol_schema, served_schema

__all__ = ["protocol_schema", "served_schema"]
