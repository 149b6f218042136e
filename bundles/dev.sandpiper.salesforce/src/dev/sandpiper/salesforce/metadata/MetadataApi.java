package dev.sandpiper.salesforce.metadata;

import com.sforce.soap.metadata.DeployOptions;
import com.sforce.soap.metadata.DeployResult;
import com.sforce.soap.metadata.FileProperties;
import com.sforce.soap.metadata.ListMetadataQuery;
import com.sforce.soap.metadata.PackageTypeMembers;
import com.sforce.soap.metadata.RetrieveRequest;
import com.sforce.soap.metadata.RetrieveResult;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.org.Component;
import dev.sandpiper.model.org.Metadata;
import dev.sandpiper.model.schema.ValidationRule;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.LostReplyException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Lists, retrieves and deploys through the Metadata API's stub. */
public final class MetadataApi implements Metadata {

  private static final int TYPES_A_CALL = 3;
  private static final int MOST_UNZIPPED_BYTES = 600 << 20;
  private static final int HARMLESS_BYTES = 20_000_000;
  private static final long MOST_GROWTH = 200;
  private static final int RETRIEVES = 5;

  private final Session session;
  private final Purpose purpose;
  private final Runnable deployed;

  /**
   * @param purpose {@link Purpose#FOLLOW_UP} for work that a cancel must not end
   * @param deployed told when the org's definitions may have changed
   */
  public MetadataApi(Session session, Purpose purpose, Runnable deployed) {
    this.session = session;
    this.purpose = purpose;
    this.deployed = deployed;
  }

  @Override
  public Map<String, List<String>> list(List<String> types) {
    Map<String, List<String>> names = new LinkedHashMap<>();
    types.forEach(type -> names.put(type, new ArrayList<>()));
    for (int first = 0; first < types.size(); first += TYPES_A_CALL) {
      ListMetadataQuery[] queries =
          types.stream()
              .skip(first)
              .limit(TYPES_A_CALL)
              .map(MetadataApi::query)
              .toArray(ListMetadataQuery[]::new);
      for (FileProperties found :
          session.call(
              purpose, Wsc.metadata(api -> api.listMetadata(queries, Wsc.METADATA_VERSION)))) {
        names.computeIfAbsent(found.getType(), type -> new ArrayList<>()).add(found.getFullName());
      }
    }
    return names;
  }

  @Override
  public Map<String, byte[]> retrieve(Map<String, List<String>> members) {
    var manifest = new com.sforce.soap.metadata.Package();
    manifest.setVersion(String.valueOf(Wsc.METADATA_VERSION));
    manifest.setTypes(
        members.entrySet().stream()
            .filter(type -> !type.getValue().isEmpty())
            .map(MetadataApi::members)
            .toArray(PackageTypeMembers[]::new));
    if (manifest.getTypes().length == 0) {
      return Map.of();
    }
    var request = new RetrieveRequest();
    request.setApiVersion(Wsc.METADATA_VERSION);
    request.setSinglePackage(true);
    request.setUnpackaged(manifest);
    for (int attempt = 1; ; attempt++) {
      try {
        return retrieve(request);
      } catch (ApiException e) {
        // The org deletes a zip once it has sent it, so a lost reply means starting again.
        if (attempt == RETRIEVES || !e.is("INVALID_LOCATOR")) {
          throw e;
        }
      }
    }
  }

  @Override
  public List<Rejection> deploy(Map<String, byte[]> files, boolean checkOnly) {
    // No test level: a sandbox then runs no tests, and production those that it insists on.
    var options = new DeployOptions();
    options.setCheckOnly(checkOnly);
    options.setRollbackOnError(true);
    options.setSinglePackage(true);
    byte[] zip = zip(files);
    Purpose following = checkOnly ? purpose : Purpose.FOLLOW_UP;
    try {
      String id = session.call(following, Wsc.metadata(api -> api.deploy(zip, options))).getId();
      return rejections(
          poll(following, api -> api.checkDeployStatus(id, true), DeployResult::isDone));
    } finally {
      if (!checkOnly) {
        deployed.run();
      }
    }
  }

  @Override
  public List<Rejection> deploy(List<Component> components, boolean checkOnly) {
    return deploy(Components.pack(components), checkOnly);
  }

  @Override
  public List<Component> components() {
    return Components.read(this);
  }

  @Override
  public Map<String, List<ValidationRule>> validationRules() {
    Map<String, List<ValidationRule>> rules = Names.map();
    try {
      new Retrieved(retrieve(list(List.of(ComponentType.VALIDATION_RULE.apiName()))))
          .components(ComponentType.VALIDATION_RULE)
          .forEach(
              (name, rule) -> {
                String[] parts = name.split("\\.", 2);
                String field = Xml.text(rule, "errorDisplayField");
                rules
                    .computeIfAbsent(parts[0], object -> new ArrayList<>())
                    .add(
                        new ValidationRule(
                            parts[1],
                            Xml.isTrue(rule, "active"),
                            Xml.text(rule, "errorConditionFormula"),
                            Xml.text(rule, "errorMessage"),
                            field.isEmpty() ? null : field));
              });
      return rules;
    } catch (RefusedException | LostReplyException e) {
      return Map.of();
    } catch (StoppedException e) {
      // An org without the API answers with a bare status, which stops other work.
      if (e.getCause() instanceof ApiException) {
        return Map.of();
      }
      throw e;
    }
  }

  private Map<String, byte[]> retrieve(RetrieveRequest request) {
    String id = session.call(purpose, Wsc.metadata(api -> api.retrieve(request))).getId();
    RetrieveResult result =
        poll(purpose, api -> api.checkRetrieveStatus(id, true), RetrieveResult::isDone);
    if (!result.isSuccess()) {
      throw new RefusedException(
          "The org would not give its metadata: " + result.getErrorMessage());
    }
    return unzip(result.getZipFile());
  }

  private <T> T poll(Purpose why, Wsc.MetadataCall<T> check, Predicate<T> done) {
    long started = System.nanoTime();
    while (true) {
      session
          .pace()
          .awaitPoll(started, why == Purpose.FOLLOW_UP ? Progress.NONE : session.progress());
      T result = session.call(why, Wsc.metadata(check));
      if (done.test(result)) {
        return result;
      }
    }
  }

  private static List<Rejection> rejections(DeployResult result) {
    if (result.isSuccess()) {
      return List.of();
    }
    List<Rejection> named =
        Stream.ofNullable(result.getDetails())
            .flatMap(details -> Stream.of(details.getComponentFailures()))
            .map(failure -> new Rejection(failure.getFullName(), failure.getProblem()))
            .toList();
    String whole =
        result.getNumberTestErrors() > 0
            ? result.getNumberTestErrors() + " of the org's Apex tests failed."
            : Objects.requireNonNullElse(
                result.getErrorMessage(),
                "The deploy ended as " + result.getStatus() + ". See Deployment Status in Setup.");
    return named.isEmpty() ? List.of(new Rejection("", whole)) : named;
  }

  private static ListMetadataQuery query(String type) {
    var query = new ListMetadataQuery();
    query.setType(type);
    return query;
  }

  private static PackageTypeMembers members(Map.Entry<String, List<String>> type) {
    var members = new PackageTypeMembers();
    members.setName(type.getKey());
    members.setMembers(type.getValue().toArray(String[]::new));
    return members;
  }

  private static byte[] zip(Map<String, byte[]> files) {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Map<String, byte[]> unzip(byte[] bytes) {
    Map<String, byte[]> files = new TreeMap<>();
    int room =
        (int) Math.min(MOST_UNZIPPED_BYTES, Math.max(HARMLESS_BYTES, bytes.length * MOST_GROWTH));
    try (var zip = new ZipInputStream(new ByteArrayInputStream(bytes))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        byte[] content = zip.readNBytes(room);
        room -= content.length;
        if (room == 0) {
          throw new RefusedException(
              "The org's metadata unpacks to more than the limit of 600 MB, or 200 times its size. Ask for fewer components.");
        }
        if (!entry.isDirectory()) {
          files.put(entry.getName(), content);
        }
      }
    } catch (IOException e) {
      throw new StoppedException("The org sent its metadata in a damaged zip. Try again.", e);
    }
    return files;
  }
}
