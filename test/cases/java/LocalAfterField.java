// A local variable hides a field only from its declaration on.
public class LocalAfterField {
    static int total = 5;

    static int target(int seed) {
        int plain = seed + 1;
        plain += total;
        int total = 1;
        int before = (plain) - total;
        for (int count : new int[] {count(), before}) {
            plain += count;
        }
        return plain + total;
    }

    static int count() {
        return total;
    }

    public static void main(String[] args) {
        System.out.println(target(1));
    }
}
