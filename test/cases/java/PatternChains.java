// A pattern variable is in scope wherever its match is certain, and a field of its name elsewhere.
public class PatternChains {
    static String word = "field";

    static String target(Object input) {
        String plain = !(input instanceof String word) || word.isEmpty() ? word : word + "!";
        if (input instanceof String word && word.length() > 1) {
            plain += word;
        } else {
            plain += word;
        }
        while (!(input instanceof String word)) {
            input = word;
        }
        return plain + word;
    }

    public static void main(String[] args) {
        System.out.println(target("text") + " " + target(1));
    }
}
