// An inner class inherits fields from all of its supertypes. They hide some variables, and would hide new names.
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;

public class CapturedBesideInherited {
    interface Limits { int a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, limit = 50; }
    static class Root { int depth = 7, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z; }
    abstract static class Base extends Root implements Limits, IntSupplier { private int secret = -1; }

    static String target(int seed) {
        int plain = seed + 100;
        int depth = 1, limit = 2, secret = 3, modCount = 40;
        Base base = new Base() {
            public int getAsInt() { return plain + depth + limit + secret + seed; }
        };
        List<Integer> list = new ArrayList<>() {{ add(plain); add(modCount); }};
        return base.getAsInt() + " " + list + " " + (depth + limit + modCount);
    }

    public static void main(String[] args) {
        System.out.println(target(1000));
    }
}
