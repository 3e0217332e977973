# A literal can be unpacked in a tuple that has no brackets.
def target(number):
    plain = number + 1
    items = 0, *[number, plain], *"ab"
    for item in *(plain, number), 3:
        print(item)
    return *[items], plain


print(target(1))
