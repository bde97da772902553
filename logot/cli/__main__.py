"""`python -m logot.cli` is the same as `logot`."""

from logot.cli import main

main(prog_name="logot")
