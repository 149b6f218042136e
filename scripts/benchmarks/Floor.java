import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.sqlite.SQLiteConfig;

/** A plain copy through SQLite, on one thread and unmasked: Floor IN.csv STAGE.db OUT.csv. */
public final class Floor {
  private static final int ROWS_A_BATCH = 2_000;

  private Floor() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    var config = new SQLiteConfig();
    config.setGetGeneratedKeys(false);
    try (Connection stage = config.createConnection("jdbc:sqlite:" + arguments[1])) {
      stage.setAutoCommit(false);
      List<String> header = fill(stage, Path.of(arguments[0]));
      stage.commit();
      write(stage, header, Path.of(arguments[2]));
    }
  }

  private static List<String> fill(Connection stage, Path file) throws IOException, SQLException {
    try (CsvReader<CsvRecord> csv = CsvReader.builder().ofCsvRecord(file);
        Statement create = stage.createStatement()) {
      Iterator<CsvRecord> rows = csv.iterator();
      List<String> header = rows.next().getFields();
      create.execute("CREATE TABLE staged (" + String.join(" TEXT, ", header) + " TEXT)");
      String places = String.join(", ", Collections.nCopies(header.size(), "?"));
      try (PreparedStatement insert =
          stage.prepareStatement("INSERT INTO staged VALUES (" + places + ")")) {
        for (long count = 1; rows.hasNext(); count++) {
          CsvRecord row = rows.next();
          for (int column = 0; column < header.size(); column++) {
            insert.setString(column + 1, row.getField(column));
          }
          insert.addBatch();
          if (count % ROWS_A_BATCH == 0 || !rows.hasNext()) {
            insert.executeBatch();
          }
        }
      }
      return header;
    }
  }

  private static void write(Connection stage, List<String> header, Path file)
      throws IOException, SQLException {
    try (CsvWriter csv = CsvWriter.builder().build(file);
        Statement select = stage.createStatement();
        ResultSet row = select.executeQuery("SELECT * FROM staged")) {
      csv.writeRecord(header);
      String[] cells = new String[header.size()];
      while (row.next()) {
        for (int column = 0; column < cells.length; column++) {
          cells[column] = row.getString(column + 1);
        }
        csv.writeRecord(cells);
      }
    }
  }
}
