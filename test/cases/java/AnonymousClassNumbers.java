// Anonymous classes are numbered in the order that they are written.
public class AnonymousClassNumbers {
    static String target(boolean flag) {
        Object plain;
        if (flag) {
            plain = new Object() {};
        } else {
            plain = new Object() {};
        }
        return plain.getClass().getName();
    }

    public static void main(String[] args) {
        System.out.println(target(true) + " " + target(false));
    }
}
