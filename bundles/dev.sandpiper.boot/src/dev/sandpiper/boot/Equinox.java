package dev.sandpiper.boot;

/** The OSGi framework. It is reached by reflection, as its launcher is no API. */
final class Equinox implements AutoCloseable {
  private static final String STARTER = "org.eclipse.core.runtime.adaptor.EclipseStarter";

  private final ClassLoader plugins;
  private boolean started;

  Equinox(ClassLoader plugins) {
    this.plugins = plugins;
  }

  /** Runs the product's application to its end, and returns its exit code. */
  int launch() throws ReflectiveOperationException {
    Class<?> launcher = plugins.loadClass("org.eclipse.equinox.launcher.Main");
    String[] arguments = {"-data", "@none"};
    return (int)
        launcher
            .getMethod("run", String[].class)
            .invoke(launcher.getConstructor().newInstance(), (Object) arguments);
  }

  /**
   * Starts the framework without an application, and returns its {@code BundleContext}. Its bundles
   * share the model's classes with the caller, so the two can pass secrets and refusals.
   */
  synchronized Object bundles() {
    ClassLoader callers = Thread.currentThread().getContextClassLoader();
    try {
      if (!started) {
        System.setProperty("eclipse.ignoreApp", "true");
        System.setProperty("osgi.noShutdown", "true");
        System.setProperty("osgi.frameworkParentClassloader", "current");
        System.setProperty("osgi.parentClassloader", "fwk");
        System.setProperty(
            "org.osgi.framework.bootdelegation", "dev.sandpiper.model,dev.sandpiper.model.*");
        if (launch() != 0) {
          throw new IllegalStateException(
              "Equinox did not start: " + System.getProperty("eclipse.exitdata"));
        }
        started = true;
      }
      return plugins.loadClass(STARTER).getMethod("getSystemBundleContext").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Equinox did not start.", e);
    } finally {
      Thread.currentThread().setContextClassLoader(callers);
    }
  }

  /** Lets the framework save the caches that make its next start quick. */
  @Override
  public synchronized void close() throws ReflectiveOperationException {
    if (started) {
      plugins.loadClass(STARTER).getMethod("shutdown").invoke(null);
    }
  }
}
