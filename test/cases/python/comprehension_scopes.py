# A comprehension's first iterable and its := belong to the function, and its own variables do not.
item = "module"


def target(values):
    plain = [values for values in values if (last := values)]
    scaled = {key: [key * last for last in plain] for key in plain}
    pick = lambda last=last: last
    return plain, scaled, pick(), item, [item for item in "ab"]


print(target([1, 0, 2]))
