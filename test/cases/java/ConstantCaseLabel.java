// A case label can name a constant local variable, and yield can give a boolean.
public class ConstantCaseLabel {
    static boolean target(int seed, String... rest) {
        int plain = seed + rest.length;
        final int small = 1;
        return switch (plain) {
            case small -> false;
            default -> {
                yield true;
            }
        };
    }

    public static void main(String[] args) {
        System.out.println(target(1) + " " + target(1, "more"));
    }
}
