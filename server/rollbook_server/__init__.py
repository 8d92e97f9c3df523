"""The Rollbook server: all of the I/O around the domain's pure rules.

Each layer imports only those after it: process, net, schema, handlers, tables, store.
"""
