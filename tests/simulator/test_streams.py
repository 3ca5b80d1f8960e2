import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from io import StringIO

from simulator.streams import printing_to


def test_threads_that_divert_their_prints_at_once_leave_the_streams_whole(capsys):
    def print_aside(number):
        with printing_to(own := StringIO()):
            threading.Event().wait(0.01 * number)  # So that the first to begin ends first.
            print(number)
        return own.getvalue()

    before = sys.stdout, sys.stderr
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(print_aside, (1, 2, 3))) == ["1\n", "2\n", "3\n"]
        with printing_to(StringIO()):
            threads.submit(print, "from another thread").result()
    assert (sys.stdout, sys.stderr) == before
    assert capsys.readouterr().out == "from another thread\n"
