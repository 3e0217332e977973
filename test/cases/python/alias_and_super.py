# super() reads the first parameter as it is at the time of the call.
class Base:
    def label(self):
        return self.name


class Child(Base):
    def __init__(self, name):
        self.name = name

    def target(self, other):
        plain = super().label()
        self = other
        return plain, super().label()


print(Child("one").target(Child("two")))
