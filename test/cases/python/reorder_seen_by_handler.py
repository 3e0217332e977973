# A handler can tell how far its block got, and an unbound variable raises when it is read.
def target(text):
    plain = "start"
    try:
        number = int(text)
        plain = "parsed"
    except ValueError as error:
        print(plain)
    try:
        print("copying")
        copy = number
    except NameError:
        return "unbound"
    return copy


print(target("1"), target("x"))
