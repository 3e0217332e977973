// A for loop's step runs after continue, cannot see the body's variables, and need not be reachable.
public class LoopSteps {
    static int stride = 1;

    static String target(int limit) {
        String plain = "";
        for (int i = 0, j = limit; i < j; i++, j--) plain += i + "" + j;
        for (int i = 0; i < limit; i++) {
            switch (i) {
                case 1:
                    continue;
                default:
                    plain += i;
            }
        }
        for (int at = 0; at < limit; at += stride) {
            int stride = 2;
            plain += at * stride;
        }
        for (int once = 0; once < limit; once++) {
            try {
                break;
            } finally {
                plain += "!";
            }
        }
        for (;;) {
            if (plain.length() > 20) return plain;
            plain += ".";
        }
    }

    public static void main(String[] args) {
        System.out.println(target(3));
    }
}
