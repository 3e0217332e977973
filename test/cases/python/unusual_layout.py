# Valid code in shapes that a line-based edit or a lax grammar gets wrong.
import asyncio


async def numbers(limit):
    for number in range(limit): yield number


def target(limit, *sizes):
    plain = limit + 1
    async def gather(): return [value async for value in numbers(plain)]
    if limit: low = 1; high = 2
    else: low = high = 0
    while (limit := limit - 1) > 0:  # a comment: with a colon
        low += \
  limit
# a comment at the margin
        high += (limit +
            1)
    if not(low):
        pass
    elif(high)if low else(low):
        low = -low
    else:
        high = 0
    for size in sizes, (1,):
        high += len(size)
    [a, b], *c = (low, high), 1 if low else 2
    @(lambda function: function())
    def value(step=a):
        return step, b
    assert plain, c
    return *c, asyncio.run(gather()), value, (1)if plain else 2


print(target(3, 4))
