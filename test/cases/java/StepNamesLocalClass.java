// A local class in a loop's body would capture a type's name in the step.
public class StepNamesLocalClass {
    static class Tally { static int count = 9; }

    static int target(int rounds) {
        int plain = 0;
        for (int k = 0; k < rounds; k++, Tally.count++) {
            class Tally { static int count = 1; }
            plain += Tally.count;
        }
        return plain * 100 + Tally.count;
    }

    public static void main(String[] args) {
        System.out.println(target(2));
    }
}
