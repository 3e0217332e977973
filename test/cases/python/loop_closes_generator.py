# Leaving a for loop drops its iterator, which closes a generator there and then.
def numbers():
    try:
        yield 1
        yield 2
    finally:
        print("closed")


def target(stop):
    plain = 0
    for number in numbers():
        if number == stop:
            break
        plain += number
    print("after break")
    try:
        for number in numbers():
            plain //= number - stop
    except ZeroDivisionError:
        print("after error")
    return plain


print(target(1), target(2), target(3))
