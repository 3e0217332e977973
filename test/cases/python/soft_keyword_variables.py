# type, match and print are ordinary names, however a statement that starts with one looks.
class Box:
    size = 0


def target(type, match):
    plain = Box()
    type(plain).size = match
    match = [match]
    match[0] += 1
    return Box.size, match


print(target(type, 4))
