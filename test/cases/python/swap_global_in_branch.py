# A global statement must come before its name's uses in the text, even those in another branch.
mode = "old"


def target(flag):
    plain = "mode: "
    if flag:
        global mode
        mode = "new"
    else:
        plain += mode
    return plain


print(target(False), target(True), target(False))
