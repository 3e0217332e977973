/** The part of the harness that turns the user's tests into one code object each. */
export const TEST_READER = String.raw`
def honest(value, depth=4):
    """Rejects an object that claims to equal anything."""
    if (value == object()) is True:
        raise AssertionError("the result claims to equal anything")
    if depth and isinstance(value, (list, tuple, set, dict)):
        for part in value.values() if isinstance(value, dict) else value:
            honest(part, depth - 1)
    return value


def guarded(source):
    tree = ast.parse(source, "tests")
    check = lambda operand: ast.copy_location(ast.Call(ast.Name("__honest__", ast.Load()), [operand], []), operand)
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.Compare):
            node.left, node.comparators = check(node.left), [check(operand) for operand in node.comparators]
        elif isinstance(node, ast.Call) and is_assertion(node):
            node.args = [operand if isinstance(operand, ast.Starred) else check(operand) for operand in node.args]
    return ast.fix_missing_locations(tree).body


def is_assertion(node):
    method = getattr(node.func, "attr", "") if isinstance(node, ast.Call) else ""
    return isinstance(node, ast.Assert) or method.startswith(("assert", "raises"))


def names_in(nodes, context=ast.Load):
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, context)}


def is_runner(node):
    """As in unittest.main(), whose work is done here."""
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call) and isinstance(part.func, ast.Attribute))
    return isinstance(node, ast.Expr) and any(call.attr == "main" and names_in([call]) & {"unittest", "pytest"} for call in calls)


def call_test(function, method=None):
    if method and hasattr(function, "debug"):
        return function(method).debug()
    result = getattr(function(), method)() if method else function()
    if hasattr(result, "__await__"):
        __import__("asyncio").run(result)


def steps_of(source):
    """The statements to run, each with whether it is a test. Test functions that nothing calls are called at the end."""
    statements = []
    for node in guarded(source):
        is_main = isinstance(node, ast.If) and "__name__" in names_in([node.test])
        statements += [each for each in (node.body if is_main else [node]) if not is_runner(each)]
    asserts = lambda node: any(map(is_assertion, ast.walk(node)))
    is_test = lambda node: isinstance(node, FUNCTIONS) and node.name.startswith("test")
    definitions = [node for node in statements if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
    actions = [node for node in statements if node not in definitions]
    checkers = {node.name for node in definitions if isinstance(node, FUNCTIONS) and (asserts(node) or is_test(node))}
    steps = [(node, node in actions and bool(asserts(node) or names_in([node]) & checkers)) for node in statements]
    for node in definitions:
        if isinstance(node, ast.ClassDef):
            calls = [f"{node.name}, {method.name!r}" for method in node.body if is_test(method)]
        else:
            calls = [node.name] if is_test(node) and node.name not in names_in(actions) else []
        steps += [(ast.parse(f"__call_test__({call})").body[0], True) for call in calls]
    if not steps:
        raise ValueError("a test is empty")
    if checkers and not any(test for _, test in steps) and not names_in(actions) & {node.name for node in definitions}:
        raise ValueError(f"nothing calls {min(checkers)}")
    return steps


def split(steps):
    """A file's tests, each after all that stands above it, whose own failures do not count. Failing any, the whole file."""
    above, tests = [], []
    for node, is_test in steps:
        if is_test:
            tests.append([*above, node])
            if "__call_test__" in names_in([node]):
                continue
            forgiven = ast.parse("try: pass\nexcept Exception: pass").body[0]
            forgiven.body, node = [node], forgiven
        above.append(node)
    return tests or [above]


def builtins_under_test(nodes):
    """A program may replace a builtin only for tests that use no other name of its: its function is then called so."""
    parts = [part for node in nodes for part in ast.walk(node)]
    bound = names_in(nodes, ast.Store) | {getattr(part, field, None) for part in parts for field in ("name", "arg")}
    free = names_in(nodes) - bound - set(HELPERS)
    return free if free <= set(vars(builtins)) else set()


def prepare(tests, module):
    bodies = split(steps_of(tests)) if isinstance(tests, str) else [[node for node, _ in steps_of(test)] for test in tests]
    if not bodies:
        raise ValueError("there is none")
    nodes = list(dict.fromkeys(node for body in bodies for node in body))
    imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    # Imported once, before the program can put anything in their place.
    trusted = {"builtins": builtins}
    for name in filter(None, dict.fromkeys(imported)):
        try:
            __import__(name)
            trusted[name] = sys.modules[name]
        except ImportError:
            pass
    aliases = {"solution"} | ({module} & set(imported) - set(trusted))
    # Tests that import or open anything may be about what a script does.
    replaceable = set() if imported or "open" in names_in(nodes) else builtins_under_test(nodes)
    return [compile(ast.Module(body, []), "tests", "exec") for body in bodies], (trusted, aliases, replaceable)


FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
HELPERS = {"__honest__": honest, "__call_test__": call_test}
`;
