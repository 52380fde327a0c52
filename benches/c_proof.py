"""Proofs with z3 that two C functions give the same result, for benches/mutants.py.

It takes functions of integers that have no loops. Signed arithmetic wraps, as with `-fwrapv`. What C
leaves undefined otherwise may give any value, so nothing that depends on it is proved.
"""

import operator
import re
from typing import Any, NamedTuple

import z3  # type: ignore[import-not-found, import-untyped, unused-ignore]
from pycparser import CParser, c_ast  # type: ignore[import-not-found, import-untyped, unused-ignore]

TYPES = {f"{u}int{bits}_t": (bits, not u) for u in ("", "u") for bits in (8, 16, 32, 64)}
TYPES |= {"size_t": (64, False), "int": (32, True)}
PLAIN = {"+": operator.add, "-": operator.sub, "*": operator.mul, "<<": operator.lshift}
PLAIN |= {"&": operator.and_, "|": operator.or_, "^": operator.xor}
# For unsigned operands, then for signed ones.
BY_SIGN = {
    "/": (z3.UDiv, operator.truediv),
    "%": (z3.URem, z3.SRem),
    ">>": (z3.LShR, operator.rshift),
}
RELATIONS = {
    "<": (z3.ULT, operator.lt),
    "<=": (z3.ULE, operator.le),
    ">": (z3.UGT, operator.gt),
    ">=": (z3.UGE, operator.ge),
    "==": (operator.eq, operator.eq),
    "!=": (operator.ne, operator.ne),
}


class Value(NamedTuple):
    word: Any
    signed: bool

    def to(self, bits: int, signed: bool) -> "Value":
        extend = z3.SignExt if self.signed else z3.ZeroExt
        return Value(z3.Extract(bits - 1, 0, extend(64, self.word)), signed)

    def promoted(self) -> "Value":
        return self.to(32, True) if self.word.size() < 32 else self


def truth(condition: Any) -> Value:
    return Value(z3.If(condition, z3.BitVecVal(1, 32), z3.BitVecVal(0, 32)), True)


def type_of(node: Any) -> tuple[int, bool]:
    return TYPES[node.names[0]] if isinstance(node, c_ast.IdentifierType) else type_of(node.type)


def balanced(a: Value, b: Value) -> tuple[Any, Any, bool]:
    """The usual arithmetic conversions."""
    both = [a.promoted(), b.promoted()]
    bits = max(it.word.size() for it in both)
    signed = all(it.signed for it in both if it.word.size() == bits)
    return a.to(bits, signed).word, b.to(bits, signed).word, signed


def binary(op: str, a: Value, b: Value) -> Value:
    if op in ("&&", "||"):
        return truth((z3.And if op == "&&" else z3.Or)(a.word != 0, b.word != 0))
    left, right, signed = balanced(a, b)
    if op in RELATIONS:
        return truth(RELATIONS[op][signed](left, right))
    defined = right != 0 if op in ("/", "%") else True
    if op in ("<<", ">>"):
        left, signed = a.promoted()
        right, defined = b.to(left.size(), False).word, z3.ULT(b.to(64, False).word, left.size())
    result = PLAIN[op](left, right) if op in PLAIN else BY_SIGN[op][signed](left, right)
    return Value(z3.If(defined, result, z3.FreshConst(result.sort())), signed)


def constant(text: str) -> Value:
    digits = text.lower().rstrip("ul")
    value, suffix = int(digits, 0), text.lower()[len(digits) :]
    signs = [False] if "u" in suffix else [True, False] if "x" in digits else [True]
    types = [(bits, signed) for bits in (32, 64)["l" in suffix :] for signed in signs]
    bits, signed = next(it for it in types if value < 1 << it[0] - it[1])
    return Value(z3.BitVecVal(value, bits), signed)


class Program:
    def __init__(self, source: str) -> None:
        typedefs = "".join(f"typedef int {name};" for name in TYPES if name != "int")
        unit = CParser().parse(typedefs + re.sub(r"(?ms)^#.*?$|/\*.*?\*/", "", source))
        self.functions = {it.decl.name: it for it in unit.ext if isinstance(it, c_ast.FuncDef)}

    def parameters(self, name: str) -> Any:
        return self.functions[name].decl.type.args.params

    def call(self, name: str, arguments: list[Value]) -> Value:
        function = self.functions[name]
        given = zip(self.parameters(name), arguments, strict=True)
        variables = {it.name: value.to(*type_of(it)) for it, value in given}
        return self.run([function.body], variables, type_of(function.decl))

    def run(
        self, statements: list[Any], variables: dict[str, Value], result: tuple[int, bool]
    ) -> Value:
        if not statements:
            return Value(z3.FreshConst(z3.BitVecSort(result[0])), result[1])
        first, *rest = statements
        match first:
            case c_ast.Return():
                return self.value(first.expr, variables).to(*result)
            case c_ast.Compound():
                rest = (first.block_items or []) + rest
            case c_ast.If():
                yes, no = (
                    self.run([it, *rest], variables, result) for it in (first.iftrue, first.iffalse)
                )
                return Value(
                    z3.If(self.value(first.cond, variables).word != 0, yes.word, no.word), result[1]
                )
            case c_ast.Decl():
                variables = variables | {
                    first.name: self.value(first.init, variables).to(*type_of(first))
                }
            case c_ast.Assignment():
                old, new = variables[first.lvalue.name], self.value(first.rvalue, variables)
                new = new if first.op == "=" else binary(first.op[:-1], old, new)
                variables = variables | {first.lvalue.name: new.to(old.word.size(), old.signed)}
            case None | c_ast.EmptyStatement() | c_ast.FuncCall():
                pass
            case _:
                raise KeyError(type(first))
        return self.run(rest, variables, result)

    def value(self, node: Any, variables: dict[str, Value]) -> Value:
        match node:
            case c_ast.ID():
                return variables[node.name]
            case c_ast.Constant():
                return constant(node.value)
            case c_ast.Cast():
                return self.value(node.expr, variables).to(*type_of(node.to_type))
            case c_ast.UnaryOp():
                word, signed = self.value(node.expr, variables).promoted()
                results = {"+": word, "-": -word, "~": ~word}
                return truth(word == 0) if node.op == "!" else Value(results[node.op], signed)
            case c_ast.BinaryOp():
                return binary(
                    node.op, self.value(node.left, variables), self.value(node.right, variables)
                )
            case c_ast.TernaryOp():
                yes, no, signed = balanced(
                    self.value(node.iftrue, variables), self.value(node.iffalse, variables)
                )
                return Value(z3.If(self.value(node.cond, variables).word != 0, yes, no), signed)
            case c_ast.FuncCall():
                return self.call(
                    node.name.name, [self.value(it, variables) for it in node.args.exprs]
                )
        raise KeyError(type(node))


def proves_equal(name: str, original: str, changed: str) -> bool:
    """Whether this function is the same in both sources, for all arguments that its asserts allow."""
    ours, theirs, solver = Program(original), Program(changed), z3.Solver()
    if any(isinstance(it.type, c_ast.PtrDecl) for it in ours.parameters(name)):
        return False
    types = {it.name: type_of(it) for it in ours.parameters(name)}
    variables = {it: Value(z3.BitVec(it, bits), signed) for it, (bits, signed) in types.items()}
    try:
        for first in ours.functions[name].body.block_items:
            if not (isinstance(first, c_ast.FuncCall) and first.name.name == "assert"):
                break
            solver.add(ours.value(first.args.exprs[0], variables).word != 0)
        a, b = (it.call(name, list(variables.values())).word for it in (ours, theirs))
    except KeyError:
        return False
    solver.add(a != b)
    solver.set(timeout=30_000)
    return bool(solver.check() == z3.unsat)
