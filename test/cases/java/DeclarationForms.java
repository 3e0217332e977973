// Each of these declares a variable with a scope or a type that is not the usual one.
import java.io.Serializable;
import java.io.StringReader;
import java.util.*;
import java.util.function.*;

public class DeclarationForms {
    static int reader = 5, item = 6, shared = 7;

    @SafeVarargs
    final <T extends Comparable<? super T>> String target(DeclarationForms this, int grid[][], final int[] rows[], T... rest) throws Exception {
        int plain = grid.length + rows.length, cells[] = {plain, 2}, record = 1, when = 2, sealed = 3;
        try (StringReader reader = new StringReader("ab"); var second = reader) {
            plain += second.read();
        } catch (IllegalStateException | IllegalArgumentException failure) {
            plain -= reader;
        } finally {
            plain += reader;
        }
        StringReader outer = new StringReader("c");
        try (outer) { plain += outer.read(); }
        for (int item : new int[] {item}) plain += item;
        switch (plain % 2) {
            case 0:
                plain += shared;
                int shared = 1;
            default:
                shared = 2;
                plain += shared;
        }
        int kind = switch (record) {
            case 1, 2 -> { int inner = when + sealed; yield inner; }
            default -> throw new IllegalStateException();
        };
        BinaryOperator<Integer> add = (var left, var right) -> left + right + kind;
        Supplier<String> text = (Supplier<String> & Serializable) rest[0]::toString;
        IntFunction<int[]> make = int[]::new;
        Supplier<Integer> size = Arrays.<T>asList(rest)::size;
        record Pair(int kind, int cells) { int sum() { return kind + cells; } }
        enum Mode { kind, plain }
        Object boxed = (Object) (plain) ;
        if (boxed instanceof final Integer number && number > (record) - when) plain += (kind) + 1;
        done: {
            if (record < when == sealed > kind) break done;
            plain++;
        }
        for (int i = 0, j = 2; i < j; i++, j--) {
            System.out.print("""
                plain\s
                  kept \
                here
                """);
        }
        int i = 0x1.8p1 > 2 ? '\'' : '"';
        return plain + " " + add.apply(i, cells[1]) + text.get() + make.apply(2).length + size.get() + new Pair(1, 2).sum() + Mode.kind;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new DeclarationForms().target(new int[1][1], new int[2][], "x", "y"));
    }
}
