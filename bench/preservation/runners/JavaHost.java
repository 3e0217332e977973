import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.util.*;
import java.util.concurrent.*;
import javax.tools.*;

/** Compiles each Java program in memory and runs it in a class loader of its own. runner.ts describes the protocol. */
public class JavaHost {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager LIBRARY = COMPILER.getStandardFileManager(null, null, UTF_8);

    public static void main(String[] args) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var replies = System.out;
        System.setIn(InputStream.nullInputStream());
        for (String line; (line = requests.readLine()) != null; ) {
            var request = line.split(" ", 2);
            var output = new ByteArrayOutputStream();
            System.setOut(new PrintStream(output, true, UTF_8));
            var error = run(new String(Base64.getDecoder().decode(request[1]), UTF_8), Long.parseLong(request[0]));
            var encoder = Base64.getEncoder();
            replies.println(encoder.encodeToString(output.toByteArray()) + " " + encoder.encodeToString(error.getBytes(UTF_8)));
        }
    }

    private static String run(String source, long milliseconds) throws InterruptedException {
        var loader = new MemoryLoader();
        var messages = new StringWriter();
        if (!compile(source, loader, messages)) return messages.toString();
        var program = new FutureTask<>(() -> {
            var main = loader.loadClass("Main").getMethod("main", String[].class);
            main.setAccessible(true);
            return main.invoke(null, (Object) new String[0]);
        });
        new Thread(program).start();
        try {
            program.get(milliseconds, TimeUnit.MILLISECONDS);
            return "";
        } catch (ExecutionException failure) {
            var cause = failure.getCause();
            return String.valueOf(cause instanceof InvocationTargetException ? cause.getCause() : cause);
        } catch (TimeoutException late) {
            // A thread cannot be stopped.
            System.err.print("timed out");
            Runtime.getRuntime().halt(1);
            throw new AssertionError(late);
        }
    }

    private static boolean compile(String source, MemoryLoader loader, Writer messages) {
        var input = new SimpleJavaFileObject(URI.create("memory:/Main.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
        var files = new ForwardingJavaFileManager<>(LIBRARY) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:/" + name + kind.extension), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return loader.classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        return COMPILER.getTask(messages, files, null, List.of("-proc:none"), null, List.of(input)).call();
    }

    private static class MemoryLoader extends ClassLoader {
        final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

        MemoryLoader() {
            super(getPlatformClassLoader());
            setDefaultAssertionStatus(true);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!classes.containsKey(name)) throw new ClassNotFoundException(name);
            var bytes = classes.get(name).toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
