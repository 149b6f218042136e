package dev.sandpiper.files.source;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Sha256;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.MatchKey;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Sheets as a source. Between calls it holds no file open but zips. */
public final class FileSource implements Source {
  private final Map<String, List<Sheet>> sheets = Names.map();
  private final List<Finding> findings;
  private final Reading reading;
  private final Origin origin;
  private final List<ImpliedLookups> implied = new ArrayList<>();
  private Schema schema;

  /**
   * Surveys every sheet, so that a fault in a file's structure is refused before any row is read.
   */
  public FileSource(Path path, boolean masked, List<Sheet> all, Reading reading) {
    this.reading = reading;
    findings = new ArrayList<>(reading.findings());
    all.forEach(
        sheet ->
            sheets.computeIfAbsent(sheet.object().name(), name -> new ArrayList<>()).add(sheet));
    Map<String, String> fingerprints = new HashMap<>();
    Map<String, UniqueKeys> keysByObject = Names.map();
    sheets.forEach(
        (object, ofObject) -> {
          UniqueKeys keys = new UniqueKeys();
          ofObject.forEach(sheet -> implied.add(survey(sheet, keys)));
          keys.check(ofObject);
          keysByObject.put(object, keys);
        });
    implied.forEach(lookups -> lookups.find(keysByObject));
    all.forEach(new KeySpellings(sheets, keysByObject)::mend);
    findings.addAll(KeyLinks.link(sheets, reading.known()));
    sheets.forEach((object, ofObject) -> fingerprints.put(object, fingerprint(ofObject)));
    origin = new Origin.Files(path, masked, fingerprints);
    schema = schemaOf(sheets);
  }

  /** Reads the unknown columns that hold other rows' keys as lookups from now on. */
  public void implyLookups() {
    implied.forEach(ImpliedLookups::apply);
    schema = schemaOf(sheets);
  }

  /** Leaves the trailing zeros of a field's numbers as the files have them, from now on. */
  public void keepZeros(String object, Field field) {
    sheets.getOrDefault(object, List.of()).forEach(sheet -> sheet.keepZeros(field));
  }

  private static Schema schemaOf(Map<String, List<Sheet>> sheets) {
    return new Schema(sheets.values().stream().map(FileSource::objectOf).toList());
  }

  private ImpliedLookups survey(Sheet sheet, UniqueKeys keys) {
    var lookups = new ImpliedLookups(sheet);
    findings.addAll(
        sheet.survey(
            (row, key) -> {
              lookups.see(row, key);
              if (key != null) {
                keys.add(key);
              }
            }));
    return lookups;
  }

  private static String fingerprint(List<Sheet> ofObject) {
    MessageDigest digest = Sha256.newDigest();
    ofObject.forEach(
        sheet ->
            digest.update(
                (sheet.table().digest() + (sheet.makesKeys() ? "keys" : ""))
                    .getBytes(StandardCharsets.UTF_8)));
    return HexFormat.of().formatHex(digest.digest());
  }

  private static ObjectType objectOf(List<Sheet> ofObject) {
    Map<String, Field> fields = new LinkedHashMap<>();
    ofObject.forEach(
        sheet ->
            sheet.fields().forEach(field -> fields.putIfAbsent(Names.fold(field.name()), field)));
    return ofObject.get(0).object().withFields(List.copyOf(fields.values()));
  }

  @Override
  public Origin origin() {
    return origin;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Map<String, Long> count(List<ObjectType> objects) {
    Map<String, Long> counts = Names.map();
    for (ObjectType object : objects) {
      long rows = sheetsOf(object).stream().mapToLong(Sheet::rows).sum();
      if (rows > 0) {
        counts.put(object.name(), rows);
      }
    }
    return counts;
  }

  @Override
  public void read(ObjectType object, List<Field> fields, Consumer<Row> rows) {
    sheetsOf(object).forEach(sheet -> sheet.read(fields, rows));
  }

  private List<Sheet> sheetsOf(ObjectType object) {
    return sheets.getOrDefault(object.name(), List.of());
  }

  @Override
  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  @Override
  public List<MatchKey> suggestedKeys() {
    return reading.keys();
  }

  @Override
  public void close() {
    reading.close();
  }
}
