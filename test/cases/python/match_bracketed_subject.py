# A match on a list can look like an annotated subscript of a variable called match.
def target(number):
    plain = number + 1
    match = [number]
    match [plain, number]:
        case [2, first]:
            print(first)
        case [other, *_]: print(other)
    match (match)[0]:  # a comment
        case (second): print(second)
    match [0] += 1
    return match


print(target(1), target(5))
