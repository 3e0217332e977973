// What stands before `.super(...)` is a variable, and what stands before `.super.` or `.this` is a type.
public class QualifiedSuperCall {
    class Inner {
        int size;

        Inner(int size) {
            this.size = size;
        }
    }

    static class Detached extends Inner {
        Detached(QualifiedSuperCall outer, int size) {
            outer.super(size);
        }
    }

    int target(int seed) {
        int plain = seed + 1;
        return new Detached(QualifiedSuperCall.this, plain).size;
    }

    public static void main(String[] args) {
        System.out.println(new QualifiedSuperCall().target(1));
    }
}
