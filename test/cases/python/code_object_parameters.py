# A slice of co_varnames holds the parameters and no local. Nor does f_locals in this comment read any.
def inject(function):
    code = function.__code__
    return lambda: function(*[len(name) for name in code.co_varnames[: code.co_argcount]])


def target(clock, offset, /):
    plain = clock * 60
    return plain + offset


print(inject(target)())
