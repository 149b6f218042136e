package dev.sandpiper.ui.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.preference.PreferenceStore;
import org.eclipse.swt.widgets.Display;

/** What the desktop remembers from one start to the next. */
final class Settings {
  private static final int RECENT = 10;
  private final Path file;
  private final PreferenceStore store;

  Settings(Path file) {
    this.file = file;
    store = new PreferenceStore(file.toString());
    store.setDefault("dark", Display.isSystemDarkTheme());
    if (Files.exists(file)) {
      try {
        store.load();
      } catch (IOException | IllegalArgumentException e) {
        Logger.getLogger("dev.sandpiper.ui")
            .warning(file + " cannot be read, so the window starts afresh.");
      }
    }
  }

  boolean dark() {
    return store.getBoolean("dark");
  }

  void setDark(boolean dark) {
    put("dark", Boolean.toString(dark));
  }

  /** Those that still exist, the latest first. */
  List<Path> workspaces() {
    return get("workspaces").lines().map(Path::of).filter(Files::isDirectory).toList();
  }

  void addWorkspace(Path folder) {
    put(
        "workspaces",
        Stream.concat(Stream.of(folder), workspaces().stream())
            .distinct()
            .limit(RECENT)
            .map(Path::toString)
            .collect(Collectors.joining("\n")));
  }

  /** Empty if it was never set. */
  String get(String key) {
    return store.getString(key);
  }

  void put(String key, String value) {
    store.putValue(key, value);
  }

  void save() {
    try {
      store.save();
    } catch (IOException e) {
      Logger.getLogger("dev.sandpiper.ui")
          .warning(file + " cannot be written, so the layout is not remembered.");
    }
  }
}
