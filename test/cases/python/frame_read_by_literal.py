# A callee that looks one name up in its caller's frame sees when that variable is assigned, and no other.
import inspect


def peek():
    caller = inspect.currentframe().f_back
    print(caller.f_locals.get("depth"), caller.f_locals.get("absent"))


def target(number):
    plain = number + 1
    peek()
    depth = 3
    peek()
    return plain


print(target(1))
