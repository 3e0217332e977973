# A module may have its own next or iter.
def next(value):
    return value + 1


def target(count):
    plain = 0
    for step in range(count):
        plain = next(plain) * step
    return plain


print(target(4))
