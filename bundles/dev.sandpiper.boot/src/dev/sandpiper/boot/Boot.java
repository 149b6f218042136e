package dev.sandpiper.boot;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Starts the desktop in Equinox, or the command line on a plain class path. Equinox takes three
 * times as long to start as the rest of a command, which needs it only for the keychain.
 */
public final class Boot {
  private Boot() {}

  public static void main(String[] arguments)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    // JFreeChart must never start the AWT toolkit beside SWT.
    System.setProperty("java.awt.headless", "true");
    // Java asks the user database for the home folder; all else on Linux and macOS goes by HOME.
    String home = System.getenv("HOME");
    if (home != null && home.startsWith("/")) {
      System.setProperty("user.home", home);
    }
    // The JDK reads these once, for whichever server starts first: a practice org's or a sign-in's.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.idleInterval", "600");

    boolean onlyWorkspace = arguments.length == 2 && arguments[0].equals("--workspace");
    if (onlyWorkspace) {
      System.setProperty("sandpiper.workspace", arguments[1]);
    }
    System.exit(arguments.length == 0 || onlyWorkspace ? desktop() : commandLine(arguments));
  }

  private static int desktop()
      throws IOException, ReflectiveOperationException, URISyntaxException {
    return new Equinox(plugins("org.eclipse.equinox.launcher_*")).launch();
  }

  private static int commandLine(String[] arguments)
      throws IOException, ReflectiveOperationException, URISyntaxException {
    ClassLoader plugins = plugins("*.jar");
    Thread.currentThread().setContextClassLoader(plugins);
    try (var equinox = new Equinox(plugins)) {
      return (int)
          plugins
              .loadClass("dev.sandpiper.cli.Application")
              .getMethod("run", String[].class, Supplier.class)
              .invoke(null, arguments, (Supplier<?>) equinox::bundles);
    }
  }

  private static ClassLoader plugins(String glob) throws IOException, URISyntaxException {
    Path self = Path.of(Boot.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<URL> jars = new ArrayList<>();
    try (var files = Files.newDirectoryStream(self.resolveSibling(""), glob)) {
      for (Path file : files) {
        // A jar is opened only when the search for a class reaches it, and few commands need these.
        boolean last = file.getFileName().toString().startsWith("org.eclipse.");
        jars.add(last ? jars.size() : 0, file.toUri().toURL());
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new));
  }
}
