# A closure's frame holds a parameter only while the closure uses it, and a library may look it up there.
import sys


def query(expression):
    return getattr(sys._getframe(1), "f_" + "locals")[expression[1:]]


def target(limit):
    plain = 1

    def inner():
        return limit + query("@limit")

    return inner() + plain


print(target(2))
