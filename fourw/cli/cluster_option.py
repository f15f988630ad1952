"""The option of every command that can share out its work."""

import click

cluster_option = click.option(
    "--cluster", metavar="ADDRESS|N", help="Share the work among a Dask scheduler's workers, or N on this machine."
)
