# "not a < b" differs from "a >= b" for NaN and for sets, and each branch has its own layout.
def target(a, b):
    plain = []
    if(a < b): plain.append("less")  # one line
    elif a > b or not a:
      plain.append("more")
    else:
            plain.append("neither")
    return plain


print(target(1, 2), target(float("nan"), 1), target({1}, {2}), target(3, 2))
