"""Our shortcut through numba's private methods, and the stock compiler that stands in for it."""

import os
import subprocess
import sys

import pytest
from numba.core.compiler import Compiler
from support import SMALL

import durak
from simulator.native.linking import HelperCompiler

PLAY = """
from numba.core.compiler import Compiler
from simulator.native.linking import HelperCompiler
import durak
print(HelperCompiler is Compiler, durak.run(lineup="pairs,lowest", **{}).table.wins.tolist())
"""

# As if a release of numba had renamed a method.
RENAME = """
import inspect, textwrap
from numba.core import codegen
library, old = codegen.CPUCodeLibrary, "_optimize_final_module"
library.renamed = vars(library)[old]
delattr(library, old)
source = textwrap.dedent(inspect.getsource(library.finalize)).replace(old, "renamed")
exec(source, vars(codegen))
library.finalize = codegen.finalize
"""


@pytest.mark.slow
def test_the_shortcut_is_taken_and_the_stock_compiler_plays_the_same_games(tmp_path):
    script, environment = (
        RENAME + PLAY.format(SMALL),
        os.environ | {"DURAK_CACHE_DIR": str(tmp_path)},
    )
    said = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert said == f"True {durak.run(lineup='pairs,lowest', **SMALL).table.wins.tolist()}\n"
    assert HelperCompiler is not Compiler
