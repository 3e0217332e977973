import { TEST_READER } from './test-reader.js';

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

${TEST_READER}

def load(program, setting, channel):
    """Runs the program, undoes its patches of what the tests rely on, and returns the names that they see."""
    trusted, aliases, replaceable = setting
    write, modules, own_builtins = os.write, sys.modules, {**vars(builtins), **HELPERS}
    saved = [(vars(module), {k: v for k, v in vars(module).items() if callable(v)}) for module in trusted.values()]
    solution = type(sys)("solution")
    modules.update(dict.fromkeys(aliases, solution))
    names = vars(solution)
    exec(program, names)
    modules.update(trusted)
    for attributes, originals in saved:
        attributes.update(originals)
    if replaceable and not replaceable & set(names):
        raise NameError("the tests use no name that the program defines")
    write(channel, b"+")
    seen = {k: v for k, v in names.items() if k in replaceable or k not in own_builtins}
    return {**seen, "__name__": "tests", "__builtins__": own_builtins}


def forbid_tracing(event, _):
    # A tracer can jump over an assert, and the collector's lists lead to the secret.
    if event in ("sys.settrace", "sys.setprofile", "gc.get_objects", "gc.get_referrers", "gc.get_referents"):
        raise PermissionError(f"{event} is not allowed")


def in_fork(program, test, secret, setting, channel, limits):
    leave, write = os._exit, os.write
    try:
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        for name, most in limits.items():
            resource.setrlimit(getattr(resource, "RLIMIT_" + name), (most, most))
        sys.addaudithook(forbid_tracing)
        # While the program runs, the secret and the test are only on the interpreter's stack, which no frame shows.
        write(channel, (secret.pop(), exec(test.pop(), load(program, setting, channel)))[0])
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


def run(program, tests, setting, job):
    """Takes the first test off the list. Returns whether the program loaded, and why the test failed if it did."""
    folder = os.environ["TMPDIR"] = os.environ["HOME"] = f"/tmp/test-{os.urandom(4).hex()}"
    os.mkdir(folder)
    os.chdir(folder)
    test, secret = [tests.pop(0)], [os.urandom(16).hex().encode() + b"\n"]
    ear, channel = os.pipe()
    if not (fork := os.fork()):
        tests.clear()
        os.close(ear)
        in_fork(program, test, secret, setting, channel, job["limits"])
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
        tests, setting = prepare(job.pop("tests"), job["module"])
    except Exception as error:
        return say(badTests=describe(error))
    try:
        program = compile(job["code"], "solution", "exec")
    except Exception as error:
        return say(total=len(tests), syntaxError=describe(error))
    say(total=len(tests))
    while tests:
        loaded, error = run(program, tests, setting, job)
        say(error=error)
        while tests and not loaded:
            tests.pop()
            say(error=error)


main()
os._exit(0)
`;
