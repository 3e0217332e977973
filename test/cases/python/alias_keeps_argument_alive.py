# A second name for an argument keeps it alive after the first is deleted.
def numbers():
    try:
        yield 1
    finally:
        print("closed")


def target(source):
    plain = next(source)
    del source
    print("deleted")
    return plain


print(target(numbers()))
