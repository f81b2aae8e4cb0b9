"""Times the commands of an art review."""

from pathlib import Path

from measure import measure_command, measure_launch, print_table

DEFAULT_QUALITY_OPTIONS = ["--set", "light.shadows=null", "--set", "quality=null", "--set", "edge.declutter=null"]


def time_review(celview: Path, scene: Path, directory: Path) -> None:
    png = directory / "out.png"
    rows = []
    steps_options = ["--vary", "materials.default.steps=2,3,4,5,6", "--vary"]
    edge_axes = ("edge.sensitivity=2,5,10,20,40", "edge.sample_distance=0.5,0.75,1,1.25,1.5")
    qualities: list[tuple[str, list[str], int]] = [("Baseline", [], 48), ("Default", DEFAULT_QUALITY_OPTIONS, 8)]
    for name, options, frame_count in qualities:
        render_seconds = measure_launch([celview, "render", scene, "-o", png, *options], 3).seconds
        sheet_seconds = [
            measure_launch([celview, "sheet", scene, "-o", png, *steps_options, axis, *options], 1).seconds
            for axis in edge_axes
        ]
        turntable_seconds = measure_launch(
            [celview, "turntable", scene, "-o", directory / name, "--frames", str(frame_count), *options], 1
        ).seconds
        antialias_options = ["--set", "quality.antialias=best"] if options else []
        report = measure_command(
            [celview, "bench", scene, "--json", "--frames", str(frame_count), *options, *antialias_options]
        ).report
        bench_seconds = report["load_s"] + (frame_count - 1) * report["median_ms"] / 1000
        rows.append(
            [
                name,
                *(f"{seconds / (25 * render_seconds):.2f}" for seconds in sheet_seconds),
                f"{turntable_seconds / bench_seconds:.2f}",
            ]
        )
    header = ["Quality", "5x5 sheet / 25 renders", "Edge width sheet / 25 renders", "Turntable / bench"]
    print_table(f"Review commands, on {scene.stem}", header, rows)

    page = directory / "review.html"
    shots = [*sorted((directory / "Baseline").iterdir()), *sorted((directory / "Default").iterdir())][-50:]
    write_seconds = measure_command([celview, "review", *shots, "-o", page]).seconds
    browser_command = ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    browser_command += ["--log-level=3"]
    page_load = measure_launch(
        [*browser_command, f"--user-data-dir={directory}/browser", f"--screenshot={png}", page.as_uri()], 2
    )
    print(f"\nA page of 50 shots ({page.stat().st_size / 1e6:.0f} MB) is written in {write_seconds:.1f} s.", end=" ")
    print(f"Chromium starts, shows it and exits in {page_load.seconds:.1f} s.")

    result = measure_command([celview, "render", scene, "-o", png, "--size", "16384x16384"])
    print(f"A baseline 16384x16384 image (1024 MB of pixels) takes {result.seconds:.0f} s and {result.peak_mb:.0f} MB.")
