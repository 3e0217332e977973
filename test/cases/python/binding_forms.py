# Each of these binds a name without a plain assignment, or reads one in an unexpected scope.
from contextlib import nullcontext

error = item = scale = "global"


def target(values, *extra, scale=2, **options):
    plain = len(values)
    doubled = [last := item * scale for item in values if (seen := item) > 0]
    scaled = lambda value, scale=scale, *, plain=plain: value * scale + plain
    with (nullcontext((1, 2)) as (first, second), nullcontext([3, 4]) as [third, *others]):
        total: int
        total = first + second + third
    try:
        raise ExceptionGroup("many", [ValueError(total)])
    except* ValueError as group:
        count = len(group.exceptions)
    try:
        1 / 0
    except (KeyError, ZeroDivisionError) as error:
        kind = type(error).__name__
    try:
        print(error)
    except NameError:
        print("unbound")
    del (first), [second]
    match {"k": values, "z": 1}:
        case {"k": [head, *tail] as whole, **rest} if head:
            print(head, tail, whole, rest)
    width = 6
    print(f"{plain!r:>{width}} {f'{count}'} {options.get('k', width):{'0'}{width}}")
    print(*extra, *others, sep="-")
    return item, doubled, last, seen, scaled(1, plain=0), kind, {n: m for n in values for m in range(n)}


print(target([1, 2], 7, k=3))
