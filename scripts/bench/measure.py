"""Measures a command's wall time and peak memory, and parses the JSON on its last line of output."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Command = Sequence[str | Path]


@dataclass
class Measurement:
    seconds: float
    peak_mb: float
    report: dict[str, Any]


def measure_command(command: Command) -> Measurement:
    start = time.perf_counter()
    # Use GNU time, because a direct child inherits this process's peak RSS.
    with tempfile.NamedTemporaryFile("r") as peak_kb:
        process = subprocess.run(["time", "-f", "%M", "-o", peak_kb.name, *command], stdout=subprocess.PIPE, text=True)
        seconds = time.perf_counter() - start
        peak_mb = int(peak_kb.read().split()[-1]) / 1024
    lines = process.stdout.splitlines()
    if process.returncode:
        sys.exit(f"command exited with status {process.returncode}: {' '.join(map(str, command))}")
    report = json.loads(lines[-1]) if lines and lines[-1].startswith("{") else {}
    return Measurement(seconds, report.get("peak_rss_mb", peak_mb), report)


def measure_interleaved(commands: Sequence[Command], repeat_count: int) -> list[Measurement]:
    """Returns each command's median after a run that warms the shader cache. Interleaving cancels timing drift."""
    rounds = [[measure_command(command) for command in commands] for _ in range(repeat_count + 1)][1:]
    return [
        Measurement(
            statistics.median(r.seconds for r in measurements),
            max(r.peak_mb for r in measurements),
            measurements[-1].report,
        )
        for measurements in zip(*rounds)
    ]


def measure_launch(command: Command, repeat_count: int) -> Measurement:
    return measure_interleaved([command], repeat_count)[0]


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |", flush=True)
