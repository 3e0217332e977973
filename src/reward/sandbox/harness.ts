/**
 * The Python program that runs inside the sandbox. It reads one job from stdin, and writes a line of JSON on how many
 * tests there are, and then one for each. It never runs the code itself: each test gets a fork, which has no way to
 * stdout and passes only by handing back a secret.
 */
export const HARNESS = String.raw`
import ast, builtins, json, os, resource, select, sys, time

KILL, LONGEST_MESSAGE = 9, 300


def say(**line):
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    print(json.dumps({"cpuSeconds": sum(each.ru_utime + each.ru_stime for each in used), **line}), flush=True)


def describe(error):
    return " ".join(f"{type(error).__name__}: {error}"[:LONGEST_MESSAGE].split()).rstrip(":")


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
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "").startswith("assert"):
            node.args = [operand if isinstance(operand, ast.Starred) else check(operand) for operand in node.args]
    return ast.fix_missing_locations(tree).body


def calls_of(node, owner=""):
    """The texts that run a test function, or each test of a class."""
    if isinstance(node, ast.ClassDef):
        for method in node.body:
            if any("TestCase" in ast.dump(base) for base in node.bases):
                yield from (f"{node.name}({method.name!r}).debug()" for _ in calls_of(method))
            else:
                yield from calls_of(method, f"{node.name}().")
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name.startswith("test"):
        call = f"{owner}{node.name}()"
        yield call if isinstance(node, ast.FunctionDef) else f"__import__('asyncio').run({call})"


def split(statements):
    """A file's tests: each top-level assert and each test function, after the rest. Failing those, the whole file."""
    set_up, tests = [], []
    for node in statements:
        if isinstance(node, ast.Assert):
            tests.append([*set_up, node])
        else:
            set_up.append(node)
    tests += [set_up + ast.parse(call).body for node in set_up for call in calls_of(node)]
    return tests or [set_up]


def prepare(tests):
    bodies = split(guarded(tests)) if isinstance(tests, str) else [guarded(test) for test in tests]
    if not bodies or not all(bodies):
        raise ValueError("a test is empty, or there is none")
    imported = [alias.name for body in bodies for node in body if isinstance(node, ast.Import) for alias in node.names]
    imported += [node.module for body in bodies for node in body if isinstance(node, ast.ImportFrom)]
    # Imported once, before the program can put anything in their place.
    trusted = {"builtins": builtins}
    for name in filter(None, dict.fromkeys(imported)):
        try:
            __import__(name)
            trusted[name] = sys.modules[name]
        except ImportError:
            pass
    return [compile(ast.Module(body, []), "tests", "exec") for body in bodies], trusted


def load(program, trusted, channel):
    """Runs the program, undoes its patches of what the tests rely on, and returns the names that they see."""
    write, modules, own_builtins = os.write, sys.modules, dict(vars(builtins), __honest__=honest)
    saved = [(vars(module), {k: v for k, v in vars(module).items() if callable(v)}) for module in trusted.values()]
    solution = modules["solution"] = type(sys)("solution")
    names = vars(solution)
    exec(program, names)
    modules.update(trusted)
    for attributes, originals in saved:
        attributes.update(originals)
    write(channel, b"+")
    return {**{k: v for k, v in names.items() if k not in own_builtins}, "__name__": "tests", "__builtins__": own_builtins}


def forbid_tracing(event, _):
    # A tracer can jump over an assert, and the collector's lists lead to the secret.
    if event in ("sys.settrace", "sys.setprofile", "gc.get_objects", "gc.get_referrers", "gc.get_referents"):
        raise PermissionError(f"{event} is not allowed")


def in_fork(program, test, secret, trusted, channel, limits):
    leave, write = os._exit, os.write
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, "RLIMIT_" + name), (most, most))
        sys.addaudithook(forbid_tracing)
        # While the program runs, the secret and the test are only on the interpreter's stack, which no frame shows.
        write(channel, (secret.pop(), exec(test.pop(), load(program, trusted, channel)))[0])
    except BaseException as error:
        write(channel, describe(error).encode(errors="replace") + b"\n")
    finally:
        leave(0)


def listen(channel, seconds):
    heard, deadline = b"", time.monotonic() + seconds
    while not heard.endswith(b"\n") and len(heard) < 4 * LONGEST_MESSAGE:
        if not select.select([channel], [], [], max(0, deadline - time.monotonic()))[0]:
            return heard + b"took more than %g s" % seconds
        heard += os.read(channel, LONGEST_MESSAGE) or b"ended before the test did\n"
    return heard


def run(program, tests, trusted, job):
    """Takes the first test off the list. Returns whether the program loaded, and why the test failed if it did."""
    folder = os.environ["TMPDIR"] = os.environ["HOME"] = f"/tmp/test-{os.urandom(4).hex()}"
    os.mkdir(folder)
    os.chdir(folder)
    test, secret = [tests.pop(0)], [os.urandom(16).hex().encode() + b"\n"]
    ear, channel = os.pipe()
    if not (fork := os.fork()):
        tests.clear()
        os.close(ear)
        in_fork(program, test, secret, trusted, channel, job["limits"])
    os.close(channel)
    heard = listen(ear, job["seconds"])
    os.kill(-1, KILL)
    os.waitpid(fork, 0)
    os.close(ear)
    error = heard.lstrip(b"+").decode(errors="replace").strip()[:LONGEST_MESSAGE]
    return heard.startswith(b"+"), None if heard == b"+" + secret[0] else error or "failed"


def main():
    # Every process in sight is killed after each test, so there must be none but ours and bubblewrap's.
    if os.getpid() != 2:
        sys.exit("not in a sandbox")
    job = json.loads(sys.stdin.buffer.read())
    if "user" in job:
        os.setgroups([])
        os.setgid(job["user"])
        os.setuid(job["user"])
    try:
        tests, trusted = prepare(job.pop("tests"))
    except Exception as error:
        return say(badTests=describe(error))
    try:
        program = compile(job["code"], "solution", "exec")
    except Exception as error:
        return say(total=len(tests), syntaxError=describe(error))
    say(total=len(tests))
    while tests:
        loaded, error = run(program, tests, trusted, job)
        say(error=error)
        while tests and not loaded:
            tests.pop()
            say(error=error)


main()
os._exit(0)
`;
