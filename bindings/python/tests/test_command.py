"""The package's `qdmsim` command, held against the binary."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

SCRIPT = Path(sys.executable).with_name("qdmsim")
COMMAND = [SCRIPT] if SCRIPT.exists() else [sys.executable, "-m", "qdmsim"]


@pytest.mark.parametrize("words, status", [
    (["--help"], 0), (["--version"], 0), ([], 2), (["chek"], 2), (["completions", "bash"], 0),
    (["check", "testvectors/saturate.yaml"], 0), (["check", "examples/one-step-off.yaml"], 1),
    (["check", b"\xff.yaml", "--format", "json"], 2),
])
def test_output_and_exit_status(root, words, status):
    binary = Path(os.environ.get("CARGO_TARGET_DIR", root / "target"), "debug/qdmsim")
    if not binary.exists():
        pytest.skip(f"there is no {binary} to compare with")
    ours, theirs = (subprocess.run([*it, *words], cwd=root, capture_output=True, check=False) for it in (COMMAND, [binary]))
    assert (ours.returncode, ours.stdout, ours.stderr) == (status, theirs.stdout, theirs.stderr)
    assert theirs.returncode == status


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_without_a_traceback(number):
    words = ["diff", "requantize", "cv183x", "gemmlowp", "--brute-force", "-p", "scale=0.01"]
    process = subprocess.Popen([*COMMAND, *words], stderr=subprocess.PIPE)
    try:
        # Python has one thread, so a second one means that the job is under way.
        while len(os.listdir(f"/proc/{process.pid}/task")) == 1 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", -number)
    finally:
        process.kill()


def test_it_starts_without_numpy():
    subprocess.check_call([sys.executable, "-c", "import sys, qdmsim.__main__; assert 'numpy' not in sys.modules"])
