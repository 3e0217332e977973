// Unboxing and division can throw, and nothing may follow a loop that never ends.
public class ReorderUnboxing {
    static int target(Integer boxed, int divisor) {
        int plain = 6;
        System.out.println("unboxing");
        int copy = boxed;
        System.out.println("dividing");
        int ratio = plain / divisor;
        if (ratio < 0) {
            int unused = 0;
            while (true) {
                System.out.println("never");
            }
        }
        return copy + ratio;
    }

    public static void main(String[] args) {
        for (Integer boxed : new Integer[] {null, 1}) {
            try {
                System.out.println(target(boxed, 0));
            } catch (RuntimeException error) {
                System.out.println(error.getClass().getSimpleName());
            }
        }
    }
}
