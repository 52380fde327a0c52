"""Arrays, parameters, errors and warnings. Literal results were worked out from the formulas."""

import multiprocessing
import pickle

import numpy as np
import pytest

import qdmsim
from qdmsim.testing import assert_bit_exact

QUARTER = {"multiplier": 1 << 30, "rshift": 1}
X = np.arange(-60, 60, dtype=np.int32).reshape(2, 3, 20) * 4


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("x", [
    X, np.asfortranarray(X), X.T, X[:, ::-1, ::3], X[0, 0, 5], X[:, :0], X.astype(">i4"), unaligned(X),
    unaligned(X.astype("i8")), np.broadcast_to(X[0, 0], (4, 20)), X.astype("i2"), X.astype("i8").T,
    X.astype(">i8"), abs(X).astype("u8"), X.tolist(), 8,
], ids=lambda _: "")
def test_any_order_stride_or_integer_type(x):
    y = qdmsim.requantize(x, **QUARTER)
    assert (y.dtype, y.shape) == (np.int8, np.shape(x)) and y.flags.writeable
    assert y.tolist() == (np.asarray(x) // 4).tolist()


@pytest.mark.parametrize("form", [list, tuple, np.array, np.uint8, lambda it: np.array(it[::-1])[::-1]])
def test_parameters_for_each_channel(form):
    y = qdmsim.requantize([[16, 16, 16]], multiplier=np.uint32(1 << 30), rshift=form([0, 1, 2]), axis=-1)
    assert y.tolist() == [[8, 4, 2]]


def test_flags_words_and_types():
    for output in "u8", "uint8", np.uint8, np.dtype("u1"):
        y = qdmsim.requantize([-8, 800], relu=np.True_, output=output, bias=None, isa="scalar", **QUARTER)
        assert (y.dtype, y.tolist()) == (np.uint8, [0, 200])
    scales = {"a_scale": 1, "b_scale": 1, "y_scale": 2}
    assert qdmsim.qlinear_mul([100], [4], dtype=np.int8, **scales).tolist() == [127]
    assert qdmsim.qlinear_mul([100], [4], dtype="u8", **scales).tolist() == [200]
    assert qdmsim.saturate(np.float16([-2.5, 2.5])).tolist() == [-2, 3]


def test_wide_outputs_and_limits():
    y = qdmsim.requantize([-4000, 4000], output=np.int16, qmax=999, **QUARTER)
    assert (y.dtype, y.tolist()) == (np.int16, [-1000, 999])


def test_layers_are_their_sums_requantized():
    x, w = np.arange(6, dtype="u1").reshape(2, 3), np.int8([[4, -8], [0, 4], [8, 0]])
    assert qdmsim.matmul(x, w, x_zero_point=1, **QUARTER).tolist() == [[1, 2], [10, -1]]
    y = qdmsim.conv2d(x[None, None], np.full((1, 1, 2, 2), 4), pad=[0, 1, 0, 0], **QUARTER)
    assert y.tolist() == [[[[3, 8, 12]]]]
    report = qdmsim.explain(qdmsim.matmul, x, w, at=(1, 0), x_zero_point=1, **QUARTER)
    assert [it["product"] for it in report.products] == [8, 0, 32]


def test_two_outputs_are_a_tuple():
    multiplier, rshift = result = qdmsim.derive_multiplier([0.25])
    assert isinstance(result, tuple) and (multiplier.tolist(), rshift.tolist()) == ([1 << 30], [1])


@pytest.mark.parametrize("inputs, params, message", [
    ([X], {"rshft": 1}, "did you mean `rshift`"),
    ([X], {"semantics": "gemlowp"}, "did you mean `gemmlowp`"),
    ([X], {"semantics": 3}, "semantics must be a str"),
    ([X], {"isa": "avx3"}, "did you mean"),
    ([X], {"rshift": [1, 2]}, "rshift"),
    ([X], {"rshift": 1.5}, "cannot hold 1.5"),
    ([X], {"multiplier": 10**400}, "`multiplier`"),
    ([X], {"bias": {}}, "`bias`: an array of numbers is needed"),
    ([], {}, "number of inputs is 0"),
    ([X, X], {}, "number of inputs is 2"),
    ([X.astype("f4")], {}, "cv183x takes i32"),
    ([X.astype("c8")], {}, "gives complex64"),
    ([None], {}, "input `x`"),
    (["12"], {}, "input `x`"),
    ([[[1], [2, 3]]], {}, "input `x`"),
    ([[1 << 40]], {}, "input `x`"),
    ([np.uint64([2**64 - 4])], {}, "input `x`"),
])
def test_bad_input(inputs, params, message):
    with pytest.raises(qdmsim.InputError, match=message):
        qdmsim.requantize(*inputs, **QUARTER | params)


def test_a_huge_view_is_refused_before_it_is_copied():
    with pytest.raises(qdmsim.LimitError):
        qdmsim.requantize(np.broadcast_to(np.int32(0), (1 << 20, 1 << 20)), **QUARTER)


def test_an_undefined_element_is_named_and_gets_no_value():
    with pytest.raises(qdmsim.UndefinedError, match="element 1"):
        qdmsim.derive_multiplier([0.5, 2.0])


def test_a_warning_points_at_the_caller():
    with pytest.warns(qdmsim.ParameterWarning) as caught:
        qdmsim.requantize(X, output="u8", **QUARTER)
    assert caught[0].filename == __file__


def test_functions_and_errors_pickle():
    assert pickle.loads(pickle.dumps(qdmsim.requantize)) is qdmsim.requantize
    with pytest.raises(qdmsim.FileError) as caught:
        qdmsim.Model("absent.cvimodel")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy), copy.file) == (qdmsim.FileError, str(caught.value), "absent.cvimodel")


def on_all_threads():
    assert (qdmsim.requantize(np.full(1 << 20, 8, "i4"), **QUARTER) == 2).all()
    assert qdmsim.gen("saturate")


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_threads_of_its_own():
    on_all_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        pool.apply_async(on_all_threads).get(timeout=60)


def test_assert_bit_exact():
    assert_bit_exact(np.int8(X // 4), qdmsim.requantize, X, **QUARTER)
    assert_bit_exact(X // 4, qdmsim.requantize, X, **QUARTER)
    assert_bit_exact(([1 << 30], [1]), "derive_multiplier", [0.25])
    with pytest.raises(AssertionError, match="undefined"):
        assert_bit_exact(([0], [0]), "derive_multiplier", [2.0])
    with pytest.raises(AssertionError) as caught:
        assert_bit_exact([0, 1, -1], "requantize", [0, 4, -6], **QUARTER)
    assert "first at index 2" in str(caught.value) and "hint:" in str(caught.value)
    for actual, op in [(np.int8(X // 4).T, "requantize"), (np.int64(X // 4 + 256), "requantize"), (X, X)]:
        with pytest.raises(qdmsim.InputError):
            assert_bit_exact(actual, op, X, **QUARTER)
