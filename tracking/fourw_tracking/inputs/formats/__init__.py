"""One module a format.

A table format has `batches`, which yields frames of strings. A platform's format has `NAME`, `matches(message)` and
`rows(message)`, which need no file: live clients can call them on what they receive.
"""
