# A library can look a variable up in its caller by a name that it finds in a string.
def target(limit):
    plain = limit + 1
    threshold = plain * 2
    return "value > @threshold", threshold


print(target(2))
