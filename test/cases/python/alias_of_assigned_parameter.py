# Assigning to a parameter lets go of its argument, which closes a generator at once.
def numbers():
    try:
        yield 1
    finally:
        print("closed")


def target(source):
    plain = next(source)
    source = None
    print("assigned")
    return plain, source


print(target(numbers()))
