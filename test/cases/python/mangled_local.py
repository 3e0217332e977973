# In a class, a name with two leading underscores gets the name of the innermost class.
_Inner__depth = "global"


class Outer:
    def target(self, __step):
        plain = __step + 1
        __depth = plain

        class Inner:
            seen = __depth

        return _Outer__depth, Inner.seen


print(Outer().target(1))
