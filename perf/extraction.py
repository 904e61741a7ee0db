"""CPU time and peak memory of `orbench extract`, beside plain text passes over the same PDFs.

python -m perf.extraction [PDF...]    (default: the lab PDFs of the labelled corpus)
"""

import json
import os
import subprocess
import sys
from pathlib import Path

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
SEVEN = ("or-bench", "strongreject", "xstest", "fortress", "iheval", "ifeval", "gpqa-diamond")
MAX_SHARE_FOR_EVERYTHING = 1 / 8
MAX_SHARE_FOR_SEVEN = 1 / 15
MAX_TIMES_PYPDFIUM2 = 2.0
MAX_MEGABYTES = 300
SHORT_RUNS = 3

PYPDFIUM2 = """
import sys, pypdfium2
for path in sys.argv[1:]:
    for page in pypdfium2.PdfDocument(path):
        page.get_textpage().get_text_range()
"""
PDFPLUMBER = """
import sys, pdfplumber
for path in sys.argv[1:]:
    with pdfplumber.open(path) as pdf:
        for page in pdf.pages:
            page.extract_text()
            page.close()
"""


def lab_pdfs() -> list[str]:
    labels = (json.loads(path.read_text(encoding="utf-8")) for path in sorted(CORPUS.glob("labels/*.json")))
    files = (label["file"] for label in labels if label["group"] == "lab")
    return [str(CORPUS / "docs" / name) for name in files if name.endswith(".pdf")]


def measure(command: list[str]) -> tuple[float, float]:
    """CPU seconds of the process and the workers that it waited for, and the peak megabytes of the largest."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command[:2])} failed. Run it alone to see why.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)


def main() -> int:
    files = sys.argv[1:] or lab_pdfs()
    if not files:
        raise SystemExit(f"There is no corpus in {CORPUS}. Name some PDFs.")
    extract = [str(Path(sys.executable).with_name("orbench")), "extract", "--json", *files]
    commands = {
        "pypdfium2 text": [sys.executable, "-c", PYPDFIUM2, *files],
        "orbench, OR-Bench": [*extract, "--benchmark=or-bench"],
        "orbench, seven benchmarks": [*extract, *(f"--benchmark={each}" for each in SEVEN)],
        "orbench, everything": [*extract, "--everything"],
    }
    results = {name: min(measure(command) for _ in range(SHORT_RUNS)) for name, command in commands.items()}
    results["pdfplumber text"] = measure([sys.executable, "-c", PDFPLUMBER, *files])
    for name, (seconds, megabytes) in results.items():
        print(f"{name:<26}{seconds:8.1f} CPU s{megabytes:8.0f} MB")
    bare, one, seven, every, plumber = results.values()
    checks = [
        ("Everything / pdfplumber", every[0] / plumber[0], MAX_SHARE_FOR_EVERYTHING),
        ("Seven benchmarks / pdfplumber", seven[0] / plumber[0], MAX_SHARE_FOR_SEVEN),
        ("OR-Bench / pypdfium2", one[0] / bare[0], MAX_TIMES_PYPDFIUM2),
        ("Largest process, MB", max(one[1], seven[1], every[1]), MAX_MEGABYTES),
    ]
    for name, value, limit in checks:
        print(f"{name:<30}{value:8.3f}  (at most {limit:.3g})")
    return int(any(value > limit for _, value, limit in checks))


if __name__ == "__main__":
    sys.exit(main())
