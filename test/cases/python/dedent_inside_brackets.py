# Inside brackets, a line may be indented less than the block around it.
def target(number):
    plain = (number +
1)
    if (plain
and number):
        size = (plain.
  real *  # a comment (
    # another
2)
    for step in (size -
  1, "#("):
        print(step)
    return plain


print(target(1))
