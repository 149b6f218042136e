package dev.sandpiper.files.source;

import dev.sandpiper.files.value.CellReader;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Ids;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Lets a lookup name a mapped table's key in another letter case, as most systems that such files
 * come from do. A key that is spelled exactly wins. Only the cells that miss are held in memory.
 */
final class KeySpellings {
  private final Map<String, List<Sheet>> sheets;
  private final Map<String, UniqueKeys> keys;

  /** Both are by object. */
  KeySpellings(Map<String, List<Sheet>> sheets, Map<String, UniqueKeys> keys) {
    this.sheets = sheets;
    this.keys = keys;
  }

  void mend(Sheet child) {
    for (Column column : child.columns()) {
      List<Sheet> parents =
          column.field().referenceTo().stream()
              .flatMap(object -> sheets.getOrDefault(object, List.of()).stream())
              .filter(parent -> parent.table() instanceof MappedTable && parent.hasIds())
              .toList();
      if (!parents.isEmpty()) {
        mend(child, column, parents);
      }
    }
  }

  private void mend(Sheet child, Column column, List<Sheet> parents) {
    Set<String> missed = new HashSet<>();
    child.scan(
        (row, own) -> {
          String cell = child.content(row, column);
          if (cell != null && isStray(column, cell)) {
            missed.add(Names.fold(cell));
          }
        });
    if (missed.isEmpty()) {
      return;
    }
    var spellings = new ParentIndex("a key in another letter case");
    parents.forEach(
        parent ->
            parent.scan(
                (row, key) -> {
                  if (key != null && missed.contains(Names.fold(key))) {
                    spellings.add(key, key);
                  }
                }));
    CellReader respelled =
        cell -> {
          String key = isStray(column, cell) ? spellings.read(cell) : null;
          return key == null ? column.reader().read(cell) : key;
        };
    child.replace(
        column,
        new Column(column.index(), column.field(), column.kind(), respelled),
        child.columnsOf(column.field()).indexOf(column) == 0);
  }

  /** Salesforce's Ids differ by their letter case, so they are left alone. */
  private boolean isStray(Column lookup, String cell) {
    return !Ids.looksMinted(cell)
        && lookup.field().referenceTo().stream()
            .flatMap(object -> Stream.ofNullable(keys.get(object)))
            .noneMatch(known -> known.contains(Ids.widen(cell)));
  }
}
