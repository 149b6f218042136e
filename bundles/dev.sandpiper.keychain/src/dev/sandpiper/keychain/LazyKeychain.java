package dev.sandpiper.keychain;

import dev.sandpiper.model.Secrets;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/**
 * The {@link Keychain} for code that runs outside Equinox, which starts when a secret is needed.
 */
public final class LazyKeychain implements Secrets {
  private final Supplier<?> equinox;
  private @Nullable Secrets keychain;

  /**
   * @param equinox starts the framework, and gives its {@code BundleContext}
   */
  public LazyKeychain(Supplier<?> equinox) {
    this.equinox = equinox;
  }

  @Override
  public Optional<String> get(String name) {
    return keychain().get(name);
  }

  @Override
  public void put(String name, String value) {
    keychain().put(name, value);
  }

  @Override
  public void remove(String name) {
    keychain().remove(name);
  }

  private synchronized Secrets keychain() {
    if (keychain == null) {
      Bundle bundle =
          Stream.of(((BundleContext) equinox.get()).getBundles())
              .filter(each -> Keychain.class.getPackageName().equals(each.getSymbolicName()))
              .findFirst()
              .orElseThrow();
      try {
        keychain =
            (Secrets) bundle.loadClass(Keychain.class.getName()).getConstructor().newInstance();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("The keychain did not start.", e);
      }
    }
    return keychain;
  }
}
