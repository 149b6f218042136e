package dev.sandpiper.files.source;

import dev.sandpiper.files.ParentColumn;
import dev.sandpiper.files.value.CellReader;
import dev.sandpiper.files.value.UnreadableCell;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns columns such as {@code Account.Name} into the lookups that they stand for. */
final class KeyLinks {
  private static final String RECORD_TYPE = "RecordType";

  private final Map<String, List<Sheet>> sheets;
  private final Schema known;
  private final Map<String, ParentIndex> indexes = Names.map();
  private final List<Finding> findings = new ArrayList<>();

  /** The columns as their files name them, for a parent's may be turned into a lookup in turn. */
  private final Map<Sheet, List<Column>> original = new LinkedHashMap<>();

  private KeyLinks(Map<String, List<Sheet>> sheets, Schema known) {
    this.sheets = sheets;
    this.known = known;
    sheets
        .values()
        .forEach(ofObject -> ofObject.forEach(sheet -> original.put(sheet, sheet.columns())));
  }

  static List<Finding> link(Map<String, List<Sheet>> sheets, Schema known) {
    KeyLinks links = new KeyLinks(sheets, known);
    links.original.forEach(links::link);
    return links.findings;
  }

  private void link(Sheet sheet, List<Column> columns) {
    for (Column column : columns) {
      if (column.field().is(FieldFlag.UNTYPED)) {
        sheet.headers().key(column.field().name()).ifPresent(key -> link(sheet, column, key));
      }
    }
  }

  private void link(Sheet sheet, Column column, ParentColumn key) {
    boolean recordType = key.parents().contains(RECORD_TYPE);
    List<Sheet> parents =
        key.parents().stream()
            .flatMap(parent -> sheets.getOrDefault(parent, List.of()).stream())
            .filter(parent -> keyColumn(parent, key).isPresent())
            .toList();
    Optional<CellReader> reader =
        recordType
            ? recordTypes(sheet.object().name(), key)
            : parents.isEmpty() ? Optional.empty() : Optional.of(index(parents, key));
    if (reader.isEmpty()) {
      findings.add(
          Finding.note(
              "key-column-unresolved",
              subject(sheet, key),
              0,
              "%s: the column %s stays text, as %s."
                  .formatted(
                      sheet.table().name(),
                      column.field().name(),
                      recordType
                          ? "the target has no record types to match it with"
                          : "these files hold no parents with a column " + key.parentField())));
      return;
    }
    Column linked = new Column(column.index(), key.lookup(), Column.Kind.TYPED, reader.get());
    // Ids in the lookup's own column are of no use if they belong to another org or to no row here.
    boolean preferred =
        (recordType || parents.stream().noneMatch(Sheet::hasIds))
            && sheet.columnsOf(key.lookup()).stream().allMatch(columnsOf(sheet)::contains);
    sheet.replace(column, linked, preferred);
    if (!recordType) {
      reportUnmatched(sheet, linked, column.field().name(), key);
    }
  }

  private List<Column> columnsOf(Sheet sheet) {
    return original.getOrDefault(sheet, List.of());
  }

  private Optional<Column> keyColumn(Sheet parent, ParentColumn key) {
    return columnsOf(parent).stream()
        .filter(column -> column.field().named(key.parentField()))
        .findFirst();
  }

  private ParentIndex index(List<Sheet> parents, ParentColumn key) {
    String objects =
        parents.stream()
            .map(parent -> parent.object().name())
            .distinct()
            .collect(Collectors.joining(" or "));
    return indexes.computeIfAbsent(
        objects + "." + key.parentField(),
        description -> {
          ParentIndex index = new ParentIndex(description);
          parents.forEach(parent -> fill(index, parent, keyColumn(parent, key).orElseThrow()));
          return index;
        });
  }

  private void fill(ParentIndex index, Sheet parent, Column column) {
    String object = parent.object().name();
    int file = sheets.getOrDefault(object, List.of()).indexOf(parent);
    parent.makeKeys(object + (file == 0 ? "" : "-file-" + (file + 1)) + "-row-");
    parent.scan(
        (row, key) -> {
          String value = parent.content(row, column);
          if (value != null && key != null) {
            index.add(value, key);
          }
        });
  }

  private void reportUnmatched(Sheet sheet, Column linked, String name, ParentColumn key) {
    List<Column> sources = sheet.columnsOf(key.lookup());
    List<Column> stronger = sources.subList(0, sources.indexOf(linked));
    LongSummaryStatistics lines = new LongSummaryStatistics();
    sheet.scan(
        (row, rowKey) -> {
          String cell = sheet.content(row, linked);
          if (cell != null
              && stronger.stream().allMatch(other -> sheet.content(row, other) == null)
              && matchesNothing(linked, cell)) {
            lines.accept(row.line());
          }
        });
    if (lines.getCount() > 0) {
      findings.add(
          Finding.problem(
              "lookup-left-blank",
              subject(sheet, key),
              lines.getCount(),
              "%s, first on line %s: the column %s names a parent that these files do not hold, so %s is left blank."
                  .formatted(sheet.table().name(), lines.getMin(), name, key.lookup().name())));
    }
  }

  private static boolean matchesNothing(Column linked, String cell) {
    try {
      return linked.reader().read(cell) == null;
    } catch (UnreadableCell severalMatches) {
      return false;
    }
  }

  private Optional<CellReader> recordTypes(String object, ParentColumn key) {
    List<RecordType> types =
        known.object(object).map(ObjectType::recordTypes).orElse(List.of()).stream()
            .filter(type -> type.id() != null)
            .toList();
    boolean byLabel = key.parentField().equalsIgnoreCase("Name");
    if (types.isEmpty() || !byLabel && !Names.fold(key.parentField()).contains("developername")) {
      return Optional.empty();
    }
    ParentIndex index = new ParentIndex(RECORD_TYPE + "." + key.parentField());
    types.forEach(
        type ->
            index.add(
                byLabel ? type.name() : type.developerName(), Objects.requireNonNull(type.id())));
    ParentIndex packaged = new ParentIndex(RECORD_TYPE + "." + key.parentField());
    if (!byLabel) {
      types.forEach(
          type -> packaged.add(type.nameInNamespace(), Objects.requireNonNull(type.id())));
    }
    return Optional.of(
        cell -> {
          // SFDMU's composite key is the developer name, the namespace if any, and the object.
          String[] parts = byLabel ? new String[] {cell} : cell.split(";", -1);
          String name = RecordType.qualified(parts.length > 2 ? parts[1] : null, parts[0]);
          String exact = index.read(name);
          String id = exact == null ? packaged.read(name) : exact;
          if (id == null && !name.equalsIgnoreCase("Master")) {
            throw new UnreadableCell(
                "UNKNOWN_RECORD_TYPE", "names no record type of " + object + " in the target");
          }
          return id;
        });
  }

  private static String subject(Sheet sheet, ParentColumn key) {
    return sheet.object().name() + "." + key.lookup().name();
  }
}
