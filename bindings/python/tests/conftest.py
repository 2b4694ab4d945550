import subprocess
import sys
import textwrap

import numpy as np
import pytest

import latentopt as lo


@pytest.fixture(scope="session")
def model():
    return lo.load()


@pytest.fixture
def points(model):
    return np.random.default_rng(0).random((60, model.latent_dim))


@pytest.fixture
def script(tmp_path):
    """Runs source in a new interpreter, which must succeed, and returns it with its output."""

    def run(source):
        (path := tmp_path / "script.py").write_text(textwrap.dedent(source))
        done = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=300, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done

    return run
