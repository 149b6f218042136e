package dev.sandpiper.acceptance.kept;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A folder with a workspace in it, as a zip that does not say where the folder lay. */
final class FolderZip {
  private static final String NOWHERE = "/@kept@";

  private FolderZip() {}

  static void pack(Path folder, Path zip) throws IOException, SQLException {
    relocate(folder, folder.toString(), NOWHERE);
    assertThat(Shell.holding(folder, List.of(folder.toString()))).isEmpty();
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.setLevel(9);
      for (Path file : files(folder)) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
  }

  static void unpack(Path zip, Path folder) throws IOException, SQLException {
    try (var in = new ZipInputStream(Files.newInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(in, file);
      }
    }
    relocate(folder, NOWHERE, folder.toString());
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.getParent().endsWith("locks"))
          .sorted()
          .toList();
    }
  }

  private static void relocate(Path folder, String from, String to)
      throws IOException, SQLException {
    for (Path file : Shell.holding(folder, List.of(from))) {
      if (file.toString().endsWith(".db")) {
        replaceInTables(file, from, to);
      } else {
        Files.writeString(file, Files.readString(file).replace(from, to));
      }
    }
  }

  private static void replaceInTables(Path file, String from, String to) throws SQLException {
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = database.createStatement()) {
      List<String> updates = new ArrayList<>();
      try (ResultSet columns =
          statement.executeQuery(
              "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'")) {
        while (columns.next()) {
          updates.add(
              "UPDATE [%1$s] SET [%2$s] = replace([%2$s], ?1, ?2) WHERE instr([%2$s], ?1)"
                  .formatted(columns.getString(1), columns.getString(2)));
        }
      }
      for (String update : updates) {
        try (PreparedStatement replace = database.prepareStatement(update)) {
          replace.setString(1, from);
          replace.setString(2, to);
          replace.executeUpdate();
        }
      }
      statement.execute("VACUUM");
    }
  }
}
