# A loop's else runs unless it breaks, and its variable outlives it.
def target(limit):
    plain = []
    for number in range(2, limit):
        for divisor in range(2, number):
            if number % divisor == 0:
                break
        else:
            plain.append(number)
            continue
        plain.append(-divisor)
    while limit := limit - 1:
        if limit % 2:
            continue
        plain.append(limit)
    return plain, number, limit


print(target(7))
