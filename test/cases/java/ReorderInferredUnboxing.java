// A variable declared with var may be a primitive, so assigning to it can throw.
public class ReorderInferredUnboxing {
    static int target(Integer boxed) {
        int plain = 1;
        var count = plain;
        if (plain > 0) {
            System.out.println("before");
            count = boxed;
        }
        return count;
    }

    public static void main(String[] args) {
        try {
            target(null);
        } catch (NullPointerException expected) {
            System.out.println("thrown");
        }
    }
}
