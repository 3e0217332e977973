# A StopIteration that is raised while an item is unpacked does not end the loop quietly.
class Stubborn:
    def __iter__(self):
        raise StopIteration


def target(pairs):
    plain = 0
    for left, (right, *rest) in pairs:
        plain += left * right + len(rest)
    for only, in [1], :
        plain += only
    return plain


print(target([(2, [3, 4])]))
try:
    print(target([(1, [1]), Stubborn()]))
except StopIteration:
    print("raised")
