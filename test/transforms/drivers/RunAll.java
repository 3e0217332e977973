// Compiles and runs each program named on the command line, and writes what it prints to <path>.out.
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.tools.ToolProvider;

public class RunAll {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            try (PrintStream out = new PrintStream(path + ".out", "UTF-8")) {
                System.setOut(out);
                if (ToolProvider.getSystemJavaCompiler().run(null, out, out, "-proc:none", "-encoding", "UTF-8", path) == 0) {
                    run(Path.of(path), out);
                }
            }
        }
    }

    static void run(Path source, PrintStream out) {
        String name = source.getFileName().toString().replace(".java", "");
        try (URLClassLoader loader = new URLClassLoader(new URL[] {source.getParent().toUri().toURL()})) {
            loader.loadClass(name).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
        } catch (Exception error) {
            error.printStackTrace(out);
        }
    }
}
