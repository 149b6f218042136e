package dev.sandpiper.model.schema;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A record type other than the master one.
 *
 * @param id null until the type exists in an org
 * @param developerName as the Metadata API has it: {@code namespace__Name} for a package's type
 * @param available whether the running user may create records of it
 * @param picklists the values that it allows, by field; a field that is absent allows all
 * @param personType whether the accounts of this type are person accounts
 */
public record RecordType(
    @Nullable String id,
    String developerName,
    String name,
    boolean active,
    boolean available,
    boolean isDefault,
    Map<String, List<String>> picklists,
    boolean personType) {
  public RecordType {
    picklists = Map.copyOf(picklists);
  }

  /** A type that is not for person accounts. */
  public RecordType(
      @Nullable String id,
      String developerName,
      String name,
      boolean active,
      boolean available,
      boolean isDefault,
      Map<String, List<String>> picklists) {
    this(id, developerName, name, active, available, isDefault, picklists, false);
  }

  /** A developer name holds no double underscore of its own, so the two parts stay apart. */
  public static String qualified(@Nullable String namespace, String name) {
    return namespace == null || namespace.isBlank() ? name : namespace.strip() + "__" + name;
  }

  /** Empty for a type of the org's own. */
  public Optional<String> namespace() {
    return Optional.of(developerName.indexOf("__"))
        .filter(end -> end > 0)
        .map(end -> developerName.substring(0, end));
  }

  /** As a describe and the RecordType object have it. */
  public String nameInNamespace() {
    return developerName.substring(namespace().map(prefix -> prefix.length() + 2).orElse(0));
  }
}
