package dev.sandpiper.salesforce.describe;

import com.fasterxml.jackson.databind.JsonNode;
import com.sforce.soap.partner.DescribeSObjectResult;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldBuilder;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Rest;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Workers;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.http.Http;
import dev.sandpiper.salesforce.http.Reply;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads an org's schema, a hundred objects to a call. */
public final class Describer {
  private static final int OBJECTS_A_CALL = 100;
  private static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM uuuu HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  private final Session session;

  public Describer(Session session) {
    this.session = session;
  }

  public Schema describe(Consumer<Finding> findings) {
    List<String> names = new ArrayList<>();
    for (JsonNode object : new Rest(session).get(Purpose.READ, "sobjects").path("sobjects")) {
      boolean holdsRows =
          object.path("queryable").asBoolean() || object.path("createable").asBoolean();
      if (holdsRows && !object.path("deprecatedAndHidden").asBoolean()) {
        names.add(object.path("name").asText());
      }
    }
    List<Description> described =
        Workers.inSlices(names, OBJECTS_A_CALL, some -> describeOrSplit(some, findings));
    Map<String, Description.ChildLink> links = Names.map();
    described.forEach(
        parent ->
            parent
                .children()
                .forEach(link -> links.merge(link.field(), link, Description.ChildLink::and)));
    List<ObjectType> objects =
        RecordTypeRows.complete(session, described.stream().map(Description::object).toList());
    Map<String, List<String>> classifications =
        new Classifications(session).read(objects, findings);
    return new Schema(
        objects.stream().map(object -> completed(object, links, classifications)).toList());
  }

  public boolean changedSince(Instant described) {
    Map<String, String> headers = Map.of("If-Modified-Since", HTTP_DATE.format(described));
    Reply reply =
        session.call(
            Purpose.READ,
            wire -> wire.rest("GET", "sobjects", headers, new byte[0], Http.LARGEST_REPLY));
    return reply.status() != Rest.NOT_MODIFIED;
  }

  /** An org can list an object that it will not describe, which fails the call for all hundred. */
  private List<Description> describeOrSplit(List<String> names, Consumer<Finding> findings) {
    try {
      return describe(names);
    } catch (ApiException e) {
      if (!e.is("INVALID_TYPE", "INSUFFICIENT_ACCESS")) {
        throw e;
      }
      if (names.size() == 1) {
        findings.accept(
            Finding.note(
                "object-not-described",
                names.get(0),
                0,
                "The org lists "
                    + names.get(0)
                    + " but does not describe it to this user, so it is left out."));
        return List.of();
      }
      int half = names.size() / 2;
      return Stream.of(names.subList(0, half), names.subList(half, names.size()))
          .flatMap(part -> describeOrSplit(part, findings).stream())
          .toList();
    }
  }

  private List<Description> describe(List<String> names) {
    DescribeSObjectResult[] results =
        session.call(
            Purpose.READ, Wsc.soap(soap -> soap.describeSObjects(names.toArray(String[]::new))));
    return Stream.of(results).map(Description::of).toList();
  }

  private static ObjectType completed(
      ObjectType object,
      Map<String, Description.ChildLink> links,
      Map<String, List<String>> classifications) {
    List<Field> fields = new ArrayList<>();
    for (Field field : object.fields()) {
      String path = object.name() + "." + field.name();
      FieldBuilder builder =
          field.toBuilder().classifications(classifications.getOrDefault(path, List.of()));
      Description.ChildLink link = links.get(path);
      if (link != null) {
        builder
            .childRelationshipName(link.name())
            .set(FieldFlag.CASCADE_DELETE, link.cascades() || field.is(FieldFlag.CASCADE_DELETE))
            .set(
                FieldFlag.RESTRICTED_DELETE,
                link.restricts() || field.is(FieldFlag.RESTRICTED_DELETE));
      }
      fields.add(builder.build());
    }
    return object.withFields(fields);
  }
}
