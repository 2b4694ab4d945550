"""The package in its interpreter: loading, forks, threads, Ctrl-C and the terminal."""

import doctest
import threading

import numpy as np

import latentopt as lo

ENDLESS = """
    import numpy as np, latentopt as lo
    designs = [lo.airfoil.naca(0.002 * i, 0.4, 0.1 + 0.002 * i) for i in range(30)]
    def train(**options):
        lo.train(designs, steps=10**8, threads=1, **options)
"""


def test_overview_runs():
    assert doctest.testmod(lo) == (0, 4)


def test_import_loads_nothing_heavy(script):
    script("""
        import sys, latentopt
        assert "liblatentopt" not in open("/proc/self/maps").read()
        assert not {"tqdm", "concurrent.futures", "numpy.typing"} & set(sys.modules)
    """)


def test_fork_works_before_the_first_call_and_is_an_error_after(script):
    output = script("""
        import multiprocessing, latentopt as lo

        def child():
            try:
                print(lo.load().kind, flush=True)
            except RuntimeError as error:
                print(error, flush=True)

        for _ in range(2):
            process = multiprocessing.get_context("fork").Process(target=child)
            process.start()
            process.join()
            model = lo.load()
    """).stdout.splitlines()
    assert output[0] == "airfoil"
    assert "spawn" in output[1]


def test_ctrl_c_stops_training_and_the_bar_shows(script):
    done = script(
        ENDLESS
        + """
    import os, signal, threading, time
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
    threading.Timer(2, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        train(progress=True)
    except KeyboardInterrupt:
        before = time.process_time()
        time.sleep(1)
        print("idle" if time.process_time() - before < 0.1 else "still training")
    """
    )
    assert done.stdout == "idle\n"
    assert "train: " in done.stderr


def test_a_bar_shows_on_a_terminal_only(script):
    slow = "import time, latentopt as lo\nlo.minimize(lambda x: time.sleep(0.3) or x[0], [(0, 1)], maxfev=3)"
    assert script(slow).stderr == ""
    terminal = script(f"""
        import contextlib, os, pty, sys, termios
        reader, writer = pty.openpty()
        termios.tcsetwinsize(writer, (24, 100)) if sys.version_info >= (3, 11) else None
        sys.stderr = open(writer, "w")
        exec({slow!r})
        sys.stderr.close()
        sys.stderr = sys.__stderr__
        with contextlib.suppress(OSError):  # a terminal passes text on with a delay, and ends in an error
            while text := os.read(reader, 4096):
                sys.stdout.buffer.write(text)
    """)
    assert "3/3" in terminal.stdout
    assert "best" in terminal.stdout


def test_the_gil_is_released(model):
    """This thread sees a design written while the last is not, which it could not if decode held the GIL."""
    z, out = np.full((30_000, model.latent_dim), 0.5), np.zeros((30_000, *model.shape))
    serial, ends, midway = model.with_options(threads=1), out[::29_999, 0, 0], False
    for _ in range(20):
        out[:] = 0
        worker = threading.Thread(target=serial.decode, args=(z, out))
        worker.start()
        while worker.is_alive():
            midway |= ends.tolist() == [1, 0]
        if midway:
            break
    assert midway
