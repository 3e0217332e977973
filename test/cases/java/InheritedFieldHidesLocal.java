// Inside an anonymous class, an inherited field hides a local variable of the same name.
public class InheritedFieldHidesLocal {
    static class Base {
        int depth = 100;
        int width = 200;
    }

    static int target(int seed) {
        int plain = seed + 1;
        int depth = plain;
        int height = plain * 2;
        return depth + new Base() {
            int sum() {
                return depth + height;
            }
        }.sum();
    }

    public static void main(String[] args) {
        System.out.println(target(1));
    }
}
