# In an f-string, ":=" starts a format, and a format may hold variables.
width = 7


def target(number):
    plain = number + 3
    return f"{width:=5}|{number:>{plain}}|{True}"


print(target(2))
