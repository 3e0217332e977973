# StopIteration from a loop's body, or a string that spans lines inside it, is none of the loop's business.
def target(rows):
    plain = []
    for row in rows:
        plain.append("""a
        b""")
    try:
        for first, *rest in rows:
            plain.append(next(iter(rest)))
    except StopIteration:
        plain.append("empty")
    return plain


print(target([[1, 2], [3], [4, 5]]))
