#!/usr/bin/env python3
"""Time celview at 1920x1080 and print the tables of docs/performance.md. Run it on an idle machine."""

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from kits import write_town
from limits import time_limit_errors, time_scaling
from maps import time_maps
from measure import Command, Measurement, measure_command, measure_interleaved, measure_launch, print_table
from models import time_models
from review import DEFAULT_QUALITY_OPTIONS, time_review
from scenes import write_hills
from window import time_window

ROOT = Path(__file__).resolve().parents[2]
CELVIEW = ROOT / "build" / "celview"
PEER_DIRECTORY = ROOT.parent / "shared" / "bench"
PIXEL_COUNT = 1920 * 1080
CAMERAS = ("game", "low", "overview")
SCENE_NAMES = ("room", "dungeon", "meadow", "blocks")
# Mesa accepts every command and draws nothing, under a name that selects the `gpu` device profile.
NO_OP_DRIVER = ("env", "GALLIUM_NOOP=1", "force_gl_renderer=plain")


class BenchmarkSuite:
    def __init__(self, directory: Path, options: argparse.Namespace) -> None:
        self.directory, self.options = directory, options
        self.png = directory / "out.png"

    def make_bench_command(self, scene: Path, camera: str) -> Command:
        return [CELVIEW, "bench", scene, "--json", "--camera", camera, "--frames", str(self.options.frames)]

    def make_peer_command(self, peer: str, scene: Path, *options: str | Path) -> Command:
        return [PEER_DIRECTORY / "peers" / "run.py", peer, scene, *options]

    def measure_renders(self, scene: Path, *celview_options: str) -> list[Measurement]:
        celview_command: Command = [CELVIEW, "render", scene, "-o", self.png, *celview_options]
        panda_command = self.make_peer_command("panda3d", scene, "--frames", "0", "--screenshot", self.png)
        return measure_interleaved([celview_command, panda_command], 5)

    def measure_frame_times(self, *commands: Command) -> list[float]:
        """Returns each command's minimum over interleaved rounds, in ms, because contention only adds time."""
        rounds = [[measure_command(command) for command in commands] for _ in range(self.options.rounds)]
        return [min(result.report["median_ms"] for result in results) for results in zip(*rounds)]

    def time_frames(self) -> None:
        self.compare_frame_times(self.options.scene or [self.directory / f"{name}.json" for name in SCENE_NAMES])

    def time_town(self) -> None:
        self.compare_frame_times(
            [write_town(PEER_DIRECTORY.parent / "corpus" / "kits", self.directory / "room.json", self.options.seed)]
        )

    def time_plain_gl(self) -> None:
        self.compare_frame_times([self.directory / f"{name}.json" for name in (*SCENE_NAMES, "world")], "plain_gl")

    def compare_frame_times(self, scenes: list[Path], peer: str = "panda3d") -> None:
        rows, speedups = [], []
        for scene in scenes:
            for camera in CAMERAS:
                peer_command = self.make_peer_command(
                    peer, scene, "--camera", camera, "--frames", str(self.options.frames)
                )
                celview_ms, peer_ms = self.measure_frame_times(self.make_bench_command(scene, camera), peer_command)
                speedups.append(peer_ms / celview_ms)
                rows.append([f"{scene.stem}/{camera}", f"{celview_ms:.1f}", f"{peer_ms:.1f}", f"{speedups[-1]:.2f}"])
        rows.append(["geometric mean", "", "", f"{statistics.geometric_mean(speedups):.2f}"])
        print_table(f"Frame time compared with {peer}", ["View", "celview, ms", f"{peer}, ms", "Speedup"], rows)

    def time_cpu(self) -> None:
        rows = []
        for view in ("room/game", "dungeon/overview", "world/low", "world/overview", "props", "crowd"):
            name, _, camera = view.partition("/")
            options: list[str | Path] = [self.directory / f"{name}.json", "--frames", str(self.options.frames)]
            options += ["--camera", camera] if camera else []
            report = measure_command([*NO_OP_DRIVER, CELVIEW, "bench", *options, "--json"]).report
            peer_command: Command = [*NO_OP_DRIVER, PEER_DIRECTORY / "peers" / "run.py", "plain_gl", *options]
            peer_ms = f"{measure_command(peer_command).report['median_ms']:.2f}" if camera else ""
            counts = [f"{report[key]:,}" for key in ("draw_calls", "upload_bytes")]
            rows.append([view, f"{report['cpu_ms']:.2f}", peer_ms, *counts, f"{report['triangles'] / PIXEL_COUNT:.2f}"])
        header = ["View", "celview, ms", "plain_gl, ms", "Draw calls", "Uploaded bytes", "Triangles per pixel"]
        print_table("CPU time of a frame", header, rows)

    def time_launches(self) -> None:
        rows = []
        for name in ("dungeon", "world"):
            celview, panda = self.measure_renders(self.directory / f"{name}.json")
            times = [f"{celview.seconds:.2f}", f"{panda.seconds:.2f}", f"{panda.seconds / celview.seconds:.1f}"]
            rows.append([name, *times, f"{celview.peak_mb:.0f}", f"{panda.peak_mb:.0f}"])
        header = ["Scene", "celview, s", "Panda3D, s", "Speedup", "celview, MB", "Panda3D, MB"]
        print_table("Launch to PNG, and peak memory", header, rows)
        overview = measure_command(self.make_bench_command(self.directory / "world.json", "overview"))
        print(f"\nworld/overview takes {overview.report['median_ms']:.0f} ms per frame, in {overview.peak_mb:.0f} MB.")

    def time_models(self) -> None:
        time_models(CELVIEW, PEER_DIRECTORY.parent / "corpus", self.directory)

    def time_quality(self) -> None:
        rows = []
        quality_options = ["--set", "light.shadows=true", "--set", "quality.antialias=fast"]
        for name in SCENE_NAMES:
            bench = self.make_bench_command(self.directory / f"{name}.json", "game")
            baseline_ms, enabled_ms = self.measure_frame_times(bench, [*bench, *quality_options])
            rows.append([f"{name}/game", f"{enabled_ms / baseline_ms:.2f}"])
        print_table("Shadows and fast anti-aliasing", ["View", "Frame time / baseline frame time"], rows)
        celview, panda = self.measure_renders(self.directory / "dungeon.json", *DEFAULT_QUALITY_OPTIONS)
        ratio = celview.seconds / panda.seconds
        print(f"\nA default render of dungeon takes {celview.seconds:.2f} s, {ratio:.2f} times Panda3D's baseline.")

    def time_review(self) -> None:
        time_review(CELVIEW, self.directory / "dungeon.json", self.directory)

    def time_window(self) -> None:
        time_window(CELVIEW, self.directory / "world.json", self.directory)

    def time_maps(self) -> None:
        time_maps(CELVIEW, self.directory)

    def time_scaling(self) -> None:
        time_scaling(CELVIEW, self.directory)

    def time_limits(self) -> None:
        time_limit_errors(CELVIEW, self.directory)

    def time_map_sizes(self) -> None:
        rows = []
        for tile_count in (10**4, 10**5, 10**6, 10**7):
            scene = write_hills(self.directory, tile_count, self.options.seed)
            render = measure_launch([CELVIEW, "render", scene, "-o", self.png], 3)
            game, overview = (
                measure_command(self.make_bench_command(scene, camera)) for camera in ("game", "overview")
            )
            actual_count = measure_command([CELVIEW, "check", scene, "--json"]).report["tiles"]
            rows.append([f"{actual_count:,}", f"{render.seconds:.2f}", f"{render.peak_mb:.0f}"])
            rows[-1] += [f"{x:.0f}" for x in (game.report["median_ms"], overview.report["median_ms"], overview.peak_mb)]
            rows[-1] += [f"{overview.report['load_s']:.1f}", f"{overview.report['triangles'] / PIXEL_COUNT:.2f}"]
        header = ["Tiles", "Launch to PNG, s", "MB", "Close view, ms", "Overview, ms", "Overview, MB"]
        header += ["Overview load, s", "Triangles per pixel"]
        print_table("Scaling with map size", header, rows)


def main() -> None:
    peer_benchmarks = {
        "frames": BenchmarkSuite.time_frames,
        "plain-gl": BenchmarkSuite.time_plain_gl,
        "cpu": BenchmarkSuite.time_cpu,
        "town": BenchmarkSuite.time_town,
        "launches": BenchmarkSuite.time_launches,
        "quality": BenchmarkSuite.time_quality,
        "review": BenchmarkSuite.time_review,
        "window": BenchmarkSuite.time_window,
        "models": BenchmarkSuite.time_models,
    }
    benchmarks = peer_benchmarks | {
        "growth": BenchmarkSuite.time_map_sizes,
        "scaling": BenchmarkSuite.time_scaling,
        "maps": BenchmarkSuite.time_maps,
        "limits": BenchmarkSuite.time_limits,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=benchmarks, action="append", help="may be repeated")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--frames", type=int, default=24)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--scene", type=Path, action="append", help=f"time this scene, from the cameras {CAMERAS}")
    options = parser.parse_args()
    subprocess.run([ROOT / "scripts" / "setup", "test", "bench"], check=True)
    subprocess.run([ROOT / "scripts" / "build"], check=True)
    if PEER_DIRECTORY.exists() and not os.environ.get("DISPLAY"):
        print("Without DISPLAY the peers' launch times include starting Xvfb; run this under xvfb-run.")

    with tempfile.TemporaryDirectory() as directory:
        if PEER_DIRECTORY.exists():
            measure_command([PEER_DIRECTORY / "make_scenes.py", directory, "--seed", str(options.seed)])
        for name in options.only or benchmarks:
            if name in peer_benchmarks and not PEER_DIRECTORY.exists():
                print(f"\nSkipped {name}: the peer renderers are not in {PEER_DIRECTORY}")
            else:
                benchmarks[name](BenchmarkSuite(Path(directory), options))


if __name__ == "__main__":
    main()
