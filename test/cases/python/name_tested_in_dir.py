# A test of one name in dir() sees when that variable is assigned, and no other.
def target(number):
    plain = number + 1
    print("late" in dir())
    late = 0
    print("late" not in dir())
    return plain


print(target(1))
