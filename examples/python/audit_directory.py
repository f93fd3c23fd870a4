"""Audits a directory of levels on a Dask cluster, and exits with 1 if any is not ok.

    python audit_directory.py DIRECTORY [--scheduler ADDRESS] [--timeout SECONDS]

A level is NAME.txt, with its rules in NAME.toml if that exists. The files are read here and the
levels are pickled, so the workers need Wayfront but not the directory.
"""

import argparse
import sys
from pathlib import Path

from dask.distributed import Client

import wayfront


def read_level(path: Path) -> wayfront.Level:
    rules = path.with_suffix(".toml")
    return wayfront.Level.read(path, rules if rules.exists() else None)


def audit_level(level: wayfront.Level, timeout: float) -> wayfront.Audit | wayfront.Stopped:
    """Returns `Stopped` instead of raising it, so that a timeout affects only one level."""
    try:
        return level.audit(timeout=timeout)
    except wayfront.Stopped as stop:
        return stop


def audit_directory(client: Client, directory: Path, timeout: float) -> dict[str, str]:
    """The status of each level, by its file's name."""
    paths = sorted(directory.glob("*.txt"))
    futures = client.map(audit_level, [read_level(path) for path in paths], timeout=timeout)
    return {
        path.name: result.status if isinstance(result, wayfront.Audit) else "stopped"
        for path, result in zip(paths, (future.result() for future in futures), strict=True)
    }


def main() -> int:
    parser = argparse.ArgumentParser(description="Audits a directory of levels on a Dask cluster.")
    parser.add_argument("directory", type=Path)
    parser.add_argument("--scheduler", help="its address; the default is a cluster on this machine")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each level")
    options = parser.parse_args()
    if not any(options.directory.glob("*.txt")):
        parser.error(f"there are no .txt files in {options.directory}")
    local = {} if options.scheduler else {"host": "127.0.0.1", "dashboard_address": None}
    with Client(options.scheduler, **local) as client:  # type: ignore[no-untyped-call]
        try:
            statuses = audit_directory(client, options.directory, options.timeout)
        except ValueError as error:
            parser.exit(2, f"{error}\n")
    for name, status in statuses.items():
        print(f"{name}: {status}")
    return int(any(status != "ok" for status in statuses.values()))


if __name__ == "__main__":
    sys.exit(main())
