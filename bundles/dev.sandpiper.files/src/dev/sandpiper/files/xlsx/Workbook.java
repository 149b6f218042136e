package dev.sandpiper.files.xlsx;

import dev.sandpiper.files.source.Headers;
import dev.sandpiper.files.source.Reading;
import dev.sandpiper.files.source.Sheet;
import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.DiskFile;
import dev.sandpiper.files.table.StoredFile;
import dev.sandpiper.files.zip.ZipArchive;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.ObjectType;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An Excel workbook, with an object on each visible worksheet. */
public final class Workbook {
  /** Excel keeps all distinct texts in one part, which has to be held in memory. */
  private static final long LARGEST_TEXTS = 200_000_000;

  private final DataFile file;

  private Workbook(DataFile file) {
    this.file = file;
  }

  public static List<Sheet> sheets(StoredFile stored, Reading reading) {
    try (ZipArchive zip = ZipArchive.open(stored)) {
      if (zip.allFiles()
          .anyMatch(
              part ->
                  Names.fold(part.name()).startsWith("sharedstrings")
                      && part.size() > LARGEST_TEXTS)) {
        throw new RefusedException(
            stored.name() + " holds more than the limit of 200 MB of text. Save it as CSV.");
      }
      zip.verify();
    }
    return new Workbook(DataFile.of(stored)).sheets(reading);
  }

  private List<Sheet> sheets(Reading reading) {
    List<Worksheet> filled = new ArrayList<>();
    List<String> hidden = new ArrayList<>();
    for (var sheet : with(book -> book.getSheets().toList())) {
      if (sheet.getVisibility() == SheetVisibility.HIDDEN
          || sheet.getVisibility() == SheetVisibility.VERY_HIDDEN) {
        hidden.add(sheet.getName());
      } else {
        Worksheet.of(this, sheet.getIndex(), sheet.getName()).ifPresent(filled::add);
      }
    }
    reading.reportAll("sheets-not-read", file.name() + ": hidden sheets were not read: ", hidden);
    String stem = file.stored().stem();
    var ofFile = new Headers(reading.object(stem));
    dropNotes(filled, ofFile, reading);
    boolean sheetsNamed =
        filled.stream().anyMatch(sheet -> reading.find(sheet.title()).isPresent());
    boolean byFile =
        reading.find(stem).isPresent()
            ? filled.size() == 1 || !sheetsNamed
            : filled.size() == 1 && !sheetsNamed;
    Worksheet likeliest =
        filled.stream()
            .max(Comparator.comparingLong(sheet -> sheet.layout(ofFile).recognised()))
            .orElse(null);
    List<Sheet> sheets = new ArrayList<>();
    for (Worksheet sheet : filled) {
      ObjectType object = reading.object(byFile && sheet == likeliest ? stem : sheet.title());
      sheets.add(reading.sheet(sheet.table(new Headers(object)), object));
    }
    return sheets;
  }

  /**
   * A cover or a read-me is one column of lines beside a real table, and names no object or field.
   */
  private void dropNotes(List<Worksheet> sheets, Headers ofFile, Reading reading) {
    if (sheets.stream().allMatch(Worksheet::hasOneColumn)) {
      return;
    }
    List<Worksheet> notes =
        sheets.stream()
            .filter(
                sheet ->
                    sheet.hasOneColumn()
                        && reading.find(sheet.title()).isEmpty()
                        && sheet.layout(ofFile).recognised() == 0)
            .toList();
    reading.reportAll(
        "sheets-not-read",
        file.name() + ": sheets of notes were not read: ",
        notes.stream().map(Worksheet::title).toList());
    sheets.removeAll(notes);
  }

  DataFile file() {
    return file;
  }

  /** Streams a worksheet's rows for as long as they are wanted. */
  void read(int index, BiPredicate<Row, CellTexts> rows) {
    with(
        book -> {
          CellTexts texts = new CellTexts(book.isDate1904());
          try (Stream<Row> stream =
              guarded(() -> book.getSheet(index).orElseThrow().openStream())) {
            Iterator<Row> each = guarded(stream::iterator);
            boolean wanted = true;
            while (wanted && guarded(each::hasNext)) {
              wanted = rows.test(guarded(each::next), texts);
            }
          }
          return book;
        });
  }

  private <T> T with(Function<ReadableWorkbook, T> use) {
    try (InputStream in = file.open();
        ReadableWorkbook book = guarded(() -> open(in))) {
      return use.apply(book);
    } catch (IOException e) {
      throw DataFile.unreadable(file.path(), e);
    }
  }

  private ReadableWorkbook open(InputStream in) throws IOException {
    ReadingOptions withFormats = new ReadingOptions(true, false);
    return file.stored() instanceof DiskFile
        ? new ReadableWorkbook(file.path().toFile(), withFormats)
        : new ReadableWorkbook(in, withFormats);
  }

  private interface Step<T> {
    T take() throws IOException;
  }

  /** The library's messages may quote a cell, so they are not kept as the cause. */
  private <T> T guarded(Step<T> step) {
    try {
      return step.take();
    } catch (IOException | RuntimeException e) {
      throw new RefusedException(
          file.name()
              + " is not a sound workbook: it is damaged, has an oversized cell or uses XML entities. Open it in Excel and save it again as .xlsx.");
    }
  }
}
