# The cells of a closure are in the alphabetical order of their variables.
def target(width):
    plain = width + 1
    area = plain * 2
    inner = lambda: area + width
    return inner.__code__.co_freevars, [cell.cell_contents for cell in inner.__closure__]


print(target(1))
