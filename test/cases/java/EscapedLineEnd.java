// An escaped line end closes a comment, so what follows it is code.
public class EscapedLineEnd {
    static int target(int seed) {
        int spare = 0;
        int plain = seed + 1; // \u000a plain += spare + 10;
        char quote = '\u0022';
        return plain + quote + "\\u0041".length();
    }

    public static void main(String[] args) {
        System.out.println(target(1));
    }
}
