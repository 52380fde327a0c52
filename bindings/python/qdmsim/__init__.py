"""A bit-exact simulator of the BM1880-family TPU: cv183x, cv182x, cv181x and cv180x.

    y = qdmsim.requantize(x, multiplier=m, rshift=s)           # each arithmetic op, on arrays
    outputs = qdmsim.Model("net.cvimodel").run({"input": x})   # a compiled model
    print(qdmsim.validate("deploy_folder"))                    # each job gives a Report

`qdmsim.testing` is for pytest, and `qdmsim.pyruntime` stands in for the vendor's `pyruntime_cvi`.
"""

from . import pyruntime as pyruntime
from . import testing as testing
from ._errors import *
from ._native import *
from ._native import __version__ as __version__
from ._ops import *
from ._results import *
