"""Times the viewer as a black box. Requires a display and xdotool."""

import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from measure import print_table


class ViewerProcess:
    def __init__(self, celview: Path, scene: Path, directory: Path) -> None:
        xdg_variables = {"XDG_CONFIG_HOME": str(directory / "config"), "XDG_STATE_HOME": str(directory / scene.stem)}
        self.process = subprocess.Popen(
            [celview, scene], stderr=subprocess.PIPE, text=True, env=os.environ | xdg_variables
        )
        self.wait_for_title(f"^{scene.name}")
        subprocess.run(["xdotool", "mousemove", "300", "300", "sleep", "5"], check=True)

    def wait_for_title(self, pattern: str) -> None:
        """The viewer updates its title when it presents a frame."""
        while subprocess.run(["xdotool", "search", "--name", pattern], capture_output=True).returncode:
            assert self.process.poll() is None, f"the viewer exited early: {self.process.communicate()[1]}"
            time.sleep(0.005)

    def read_stat_field(self, field_index: int) -> int:
        return int(Path(f"/proc/{self.process.pid}/stat").read_text().split()[field_index])

    def measure_idle_cpu_fraction(self) -> float:
        start_ticks = self.read_stat_field(13) + self.read_stat_field(14)
        time.sleep(10)
        return (self.read_stat_field(13) + self.read_stat_field(14) - start_ticks) / os.sysconf("SC_CLK_TCK") / 10

    def get_resident_mb(self) -> float:
        return self.read_stat_field(23) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def measure_undo_seconds(self) -> float:
        subprocess.run("xdotool keydown a sleep 0.5 keyup a sleep 2".split(), check=True)
        times = []
        for key, title in [("ctrl+z", r"^[^*]*celview$"), ("ctrl+y", r"^\*")] * 5:
            start = time.perf_counter()
            subprocess.run(["xdotool", "key", "--delay", "0", key], check=True)
            self.wait_for_title(title)
            times.append(time.perf_counter() - start)
            time.sleep(0.3)
        return statistics.median(times)

    def measure_reload_seconds(self, file: Path) -> float:
        assert self.process.stderr
        start = time.perf_counter()
        file.touch()
        while "reloaded" not in (line := self.process.stderr.readline()):
            assert line, f"the viewer exited before it reloaded {file}"
        return time.perf_counter() - start


def time_window(celview: Path, world_scene: Path, directory: Path) -> None:
    demo = shutil.copytree(Path(__file__).resolve().parents[2] / "assets" / "demo", directory / "demo")
    rows = []
    for scene, touched_file, reload_count in (
        (demo / "demo.json", demo / "demo.mtl", 200),
        (world_scene, world_scene, 10),
    ):
        viewer = ViewerProcess(celview, scene, directory)
        idle_cpu_fraction = viewer.measure_idle_cpu_fraction()
        reload_times, resident_sizes = [], []
        for _ in range(reload_count + 1):
            reload_times.append(viewer.measure_reload_seconds(touched_file))
            resident_sizes.append(viewer.get_resident_mb())
        memory_summary = ", ".join(
            f"{resident_sizes[i]:.0f} after {i}" for i in (reload_count // 10, reload_count // 2, reload_count)
        )
        times = [f"{1000 * viewer.measure_undo_seconds():.0f}", f"{statistics.median(reload_times):.2f}"]
        rows.append([scene.stem, f"{100 * idle_cpu_fraction:.1f}", *times, memory_summary])
        viewer.process.terminate()
        viewer.process.wait()
    print_table("The viewer", ["Scene", "Idle CPU, % of a core", "Undo to screen, ms", "Reload, s", "MB"], rows)
